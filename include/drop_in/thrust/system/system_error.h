#pragma once

#include "../../../impel/system_error.hpp"
#include "../detail/config.h"
