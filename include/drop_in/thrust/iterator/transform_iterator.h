#pragma once

#include "../../../impel/iterator/transform_iterator.hpp"
#include "../detail/config.h"
