#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/system_error.hpp"
#include "../detail/config.h"
