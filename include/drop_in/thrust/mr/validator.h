#pragma once

#include "../../../impel/mr/memory_resource.hpp"
#include "../detail/config.h"
