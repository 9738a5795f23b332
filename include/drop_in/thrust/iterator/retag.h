#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/iterator/retag.hpp"
#include "../detail/config.h"
