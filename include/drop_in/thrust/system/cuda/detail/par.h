#pragma once

#include "../../../impel_drop_in.h"

#include "../../../../../impel/system/cuda/execution_policy.hpp"
#include "../../../detail/config.h"
