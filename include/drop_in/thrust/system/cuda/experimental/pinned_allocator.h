#pragma once

#include "../../../../../impel/system/cuda/pinned_allocator.hpp"
#include "../../../detail/config.h"
