#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/random/uniform_real_distribution.hpp"
#include "../detail/config.h"
