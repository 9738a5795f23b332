#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/compat/caching_allocator.hpp"
#include "config.h"
