#pragma once

#include "../../../../impel/detail/allocator_traits.hpp"
#include "../config.h"
