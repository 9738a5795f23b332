#pragma once

#include "../../../impel/iterator/transform_input_output_iterator.hpp"
#include "../detail/config.h"
