#pragma once

#include "../../../impel/iterator/strided_iterator.hpp"
#include "../detail/config.h"
