#pragma once

#include "../../../../../impel/system/hip/execution_policy.hpp"
#include "../../../detail/config.h"
