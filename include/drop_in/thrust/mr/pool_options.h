#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/mr/pool_options.hpp"
#include "../detail/config.h"
