#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/mr/fancy_pointer_resource.hpp"
#include "../../../impel/mr/new.hpp"
#include "../../../impel/mr/system_resources.hpp"
#include "../detail/config.h"
