#pragma once

#include "../../../../impel/mr/system_resources.hpp"
#include "../../../../impel/system/hip/execution_policy.hpp"
#include "../../detail/config.h"
