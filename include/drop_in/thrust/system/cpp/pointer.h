#pragma once

#include "../../../../impel/detail/pointer.hpp"
#include "../../../../impel/system/cpp/execution_policy.hpp"
#include "../../detail/config.h"
