#pragma once

#include "../../impel/device_malloc.hpp"
#include "detail/config.h"
