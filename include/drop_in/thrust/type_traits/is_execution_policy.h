#pragma once

#include "../../../impel/execution_policy.hpp"
#include "../detail/config.h"
