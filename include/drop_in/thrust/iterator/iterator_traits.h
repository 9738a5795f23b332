#pragma once

#include "../../../impel/iterator/iterator_traits.hpp"
#include "../detail/config.h"
