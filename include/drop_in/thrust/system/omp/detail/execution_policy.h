#pragma once

#include "../../../../../impel/system/omp/execution_policy.hpp"
#include "../../../detail/config.h"
