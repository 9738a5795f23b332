#pragma once

#include "../../../impel_drop_in.h"

#include "../../../../../impel/system/cuda/pinned_allocator.hpp"
#include "../../../detail/config.h"
