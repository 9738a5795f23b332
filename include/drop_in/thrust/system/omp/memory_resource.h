#pragma once

#include "../../../../impel/mr/system_resources.hpp"
#include "../../../../impel/system/omp/execution_policy.hpp"
#include "../../detail/config.h"
