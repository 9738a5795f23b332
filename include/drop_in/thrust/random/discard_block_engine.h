#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/random/discard_block_engine.hpp"
#include "../detail/config.h"
