#pragma once

#include "../../../impel/iterator/transform_output_iterator.hpp"
#include "../detail/config.h"
