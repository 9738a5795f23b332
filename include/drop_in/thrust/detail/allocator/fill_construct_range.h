#pragma once

#include "../../../../impel/compat/allocator_ranges.hpp"
#include "../config.h"
