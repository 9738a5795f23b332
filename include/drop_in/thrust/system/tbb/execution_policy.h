#pragma once

#include "../../../../impel/system/tbb/execution_policy.hpp"
#include "../../detail/prelude.h"
