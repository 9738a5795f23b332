#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/iterator/iterator_facade.hpp"
#include "../detail/config.h"
