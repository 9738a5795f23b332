#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/random/normal_distribution.hpp"
#include "../detail/config.h"
