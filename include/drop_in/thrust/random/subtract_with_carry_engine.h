#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/random/subtract_with_carry_engine.hpp"
#include "../detail/config.h"
