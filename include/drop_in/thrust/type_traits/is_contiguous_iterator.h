#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/type_traits/is_contiguous_iterator.hpp"
#include "../detail/config.h"
