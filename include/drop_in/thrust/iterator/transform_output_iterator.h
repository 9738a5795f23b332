#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/iterator/transform_output_iterator.hpp"
#include "../detail/config.h"
