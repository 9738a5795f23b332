#pragma once

#include "../../impel_drop_in.h"

#include "../../../../impel/memory.hpp"
#include "../../../../impel/mr/allocator.hpp"
#include "../../../../impel/mr/system_resources.hpp"
#include "../../../../impel/system/omp/execution_policy.hpp"
#include "../../detail/config.h"
