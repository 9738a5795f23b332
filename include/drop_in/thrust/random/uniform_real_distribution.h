#pragma once

#include "../../../impel/random/uniform_real_distribution.hpp"
#include "../detail/config.h"
