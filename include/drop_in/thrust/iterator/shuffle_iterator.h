#pragma once

#include "../../../impel/iterator/shuffle_iterator.hpp"
#include "../detail/config.h"
