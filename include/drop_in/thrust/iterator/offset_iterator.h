#pragma once

#include "../../../impel/iterator/offset_iterator.hpp"
#include "../detail/config.h"
