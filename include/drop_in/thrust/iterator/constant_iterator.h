#pragma once

#include "../../../impel/iterator/constant_iterator.hpp"
#include "../detail/config.h"
