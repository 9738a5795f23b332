#pragma once

#include "../../impel/device_allocator.hpp"
#include "detail/config.h"
