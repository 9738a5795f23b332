#pragma once

#include "../../impel_drop_in.h"

#include "../../../../impel/detail/memory/pointer.hpp"
#include "../../../../impel/system/hip/execution_policy.hpp"
#include "../../detail/config.h"
