#pragma once

#include "impel_drop_in.h"

#include "../../impel/allocate_unique.hpp"
#include "../../impel/compat/memory_algorithms.hpp"
#include "detail/prelude.h"
