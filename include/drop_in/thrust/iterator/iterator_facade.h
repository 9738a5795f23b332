#pragma once

#include "../../../impel/iterator/iterator_facade.hpp"
#include "../detail/config.h"
