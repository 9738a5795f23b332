#pragma once

#include "../../../../impel/system/cuda/execution_policy.hpp"
#include "../../detail/prelude.h"
