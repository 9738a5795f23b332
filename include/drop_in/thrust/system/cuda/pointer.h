#pragma once

#include "../../../../impel/detail/pointer.hpp"
#include "../../../../impel/system/cuda/execution_policy.hpp"
#include "../../detail/config.h"
