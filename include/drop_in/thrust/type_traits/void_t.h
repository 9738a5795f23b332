#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/compat/type_traits.hpp"
#include "../detail/config.h"
