#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/iterator/iterator_traits.hpp"
#include "../detail/config.h"
