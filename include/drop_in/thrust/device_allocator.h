#pragma once

#include "impel_drop_in.h"

#include "../../impel/device_allocator.hpp"
#include "detail/prelude.h"
