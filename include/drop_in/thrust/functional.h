#pragma once

#include "../../impel/device_ptr.hpp"
#include "../../impel/functional.hpp"
#include "../../impel/tuple.hpp"
#include "detail/config.h"
