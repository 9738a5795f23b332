#pragma once

#include "../../../../impel/detail/pointer.hpp"
#include "../../../../impel/system/hip/execution_policy.hpp"
#include "../../detail/config.h"
