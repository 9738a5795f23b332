#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/mr/allocator.hpp"
#include "../detail/config.h"
