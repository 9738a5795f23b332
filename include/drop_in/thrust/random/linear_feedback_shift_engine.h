#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/random/linear_feedback_shift_engine.hpp"
#include "../detail/config.h"
