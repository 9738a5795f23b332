#pragma once

#include "../../../impel/iterator/permutation_iterator.hpp"
#include "../detail/config.h"
