#pragma once

#include "../../../../impel/system/hip/execution_policy.hpp"
#include "../../../../impel/universal_vector.hpp"
#include "../../detail/prelude.h"
