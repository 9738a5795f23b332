#pragma once

#include "../../../impel/mr/allocator.hpp"
#include "../detail/config.h"
