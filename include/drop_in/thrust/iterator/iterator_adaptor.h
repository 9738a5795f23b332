#pragma once

#include "../../../impel/iterator/iterator_adaptor.hpp"
#include "../detail/config.h"
