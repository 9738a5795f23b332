#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/iterator/iterator_categories.hpp"
#include "../detail/config.h"
