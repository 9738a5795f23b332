#pragma once

#include "../../../impel/mr/pool.hpp"
#include "../detail/config.h"
