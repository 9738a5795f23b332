#pragma once

#include "../../../../impel/detail/pointer.hpp"
#include "../../../../impel/system/omp/execution_policy.hpp"
#include "../../detail/config.h"
