#pragma once

#include "../../impel_drop_in.h"

#include "../../../../impel/system/cpp/execution_policy.hpp"
#include "../../../../impel/universal_vector.hpp"
#include "../../detail/prelude.h"
