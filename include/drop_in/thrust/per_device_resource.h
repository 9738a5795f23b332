#pragma once

#include "../../impel/per_device_resource.hpp"
#include "detail/config.h"
