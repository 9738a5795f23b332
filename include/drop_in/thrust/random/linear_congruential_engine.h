#pragma once

#include "../../../impel/random/linear_congruential_engine.hpp"
#include "../detail/config.h"
