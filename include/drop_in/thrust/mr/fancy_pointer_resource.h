#pragma once

#include "../../../impel/mr/fancy_pointer_resource.hpp"
#include "../detail/config.h"
