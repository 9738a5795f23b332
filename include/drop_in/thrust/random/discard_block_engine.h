#pragma once

#include "../../../impel/random/discard_block_engine.hpp"
#include "../detail/config.h"
