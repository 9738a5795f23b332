#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/random/xor_combine_engine.hpp"
#include "../detail/config.h"
