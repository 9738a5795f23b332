#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/mr/pool.hpp"
#include "../detail/config.h"
