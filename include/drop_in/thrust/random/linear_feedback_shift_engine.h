#pragma once

#include "../../../impel/random/linear_feedback_shift_engine.hpp"
#include "../detail/config.h"
