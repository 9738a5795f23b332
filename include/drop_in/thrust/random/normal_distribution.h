#pragma once

#include "../../../impel/random/normal_distribution.hpp"
#include "../detail/config.h"
