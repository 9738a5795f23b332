#pragma once

#include "../../impel_drop_in.h"

#include "../../../../impel/compat/allocator_ranges.hpp"
#include "../config.h"
