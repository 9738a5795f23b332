#pragma once

#include "../../../impel/iterator/iterator_categories.hpp"
#include "../detail/config.h"
