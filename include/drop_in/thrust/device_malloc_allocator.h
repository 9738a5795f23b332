#pragma once

#include "../../impel/device_malloc.hpp"
#include "detail/prelude.h"
