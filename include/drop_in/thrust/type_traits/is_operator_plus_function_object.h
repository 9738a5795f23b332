#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/type_traits/is_operator_function_object.hpp"
#include "../detail/config.h"
