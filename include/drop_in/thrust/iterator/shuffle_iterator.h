#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/iterator/shuffle_iterator.hpp"
#include "../detail/config.h"
