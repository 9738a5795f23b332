#pragma once

#include "../../../../../impel/system/cpp/execution_policy.hpp"
#include "../../../detail/config.h"
