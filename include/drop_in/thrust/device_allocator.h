#pragma once

#include "../../impel/device_allocator.hpp"
#include "detail/prelude.h"
