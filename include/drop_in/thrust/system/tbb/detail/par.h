#pragma once

#include "../../../../../impel/system/tbb/execution_policy.hpp"
#include "../../../detail/config.h"
