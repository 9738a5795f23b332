#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/mr/fancy_pointer_resource.hpp"
#include "../detail/config.h"
