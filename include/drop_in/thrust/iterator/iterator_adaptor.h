#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/iterator/iterator_adaptor.hpp"
#include "../detail/config.h"
