#pragma once

#include "../../impel/allocate_unique.hpp"
#include "../../impel/compat/memory_algorithms.hpp"
#include "detail/prelude.h"
