#pragma once

#include "../../impel_drop_in.h"

#include "../../../../impel/detail/memory/allocator_traits.hpp"
#include "../config.h"
