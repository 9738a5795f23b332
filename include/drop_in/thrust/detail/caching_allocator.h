#pragma once

#include "../../../impel/compat/caching_allocator.hpp"
#include "config.h"
