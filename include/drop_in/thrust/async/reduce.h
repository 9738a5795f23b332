#pragma once

#include "../../../impel/async.hpp"
#include "../detail/config.h"
