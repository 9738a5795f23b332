#pragma once

#include "../../../impel/iterator/reverse_iterator.hpp"
#include "../detail/config.h"
