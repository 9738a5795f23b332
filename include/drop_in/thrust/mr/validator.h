#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/mr/memory_resource.hpp"
#include "../detail/config.h"
