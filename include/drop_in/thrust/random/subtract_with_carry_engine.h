#pragma once

#include "../../../impel/random/subtract_with_carry_engine.hpp"
#include "../detail/config.h"
