#pragma once

#include "../../../impel/type_traits/is_contiguous_iterator.hpp"
#include "../detail/config.h"
