#pragma once

#include "../../../impel/random/uniform_int_distribution.hpp"
#include "../detail/config.h"
