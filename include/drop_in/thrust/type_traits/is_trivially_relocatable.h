#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/type_traits/is_trivially_relocatable.hpp"
#include "../detail/config.h"
