#pragma once

#include "../../../impel/type_traits/is_operator_function_object.hpp"
#include "../detail/config.h"
