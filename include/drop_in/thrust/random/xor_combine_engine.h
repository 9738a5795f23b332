#pragma once

#include "../../../impel/random/xor_combine_engine.hpp"
#include "../detail/config.h"
