#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/mr/new.hpp"
#include "../detail/config.h"
