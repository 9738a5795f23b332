#pragma once

#include "impel_drop_in.h"

#include "../../impel/device_malloc.hpp"
#include "detail/prelude.h"
