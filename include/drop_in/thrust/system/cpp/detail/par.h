#pragma once

#include "../../../impel_drop_in.h"

#include "../../../../../impel/system/cpp/execution_policy.hpp"
#include "../../../detail/config.h"
