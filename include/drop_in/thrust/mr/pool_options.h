#pragma once

#include "../../../impel/mr/pool_options.hpp"
#include "../detail/config.h"
