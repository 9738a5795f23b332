#pragma once

#include "../../../impel/iterator/counting_iterator.hpp"
#include "../detail/config.h"
