#pragma once

#include "impel_drop_in.h"

#include "../../impel/per_device_resource.hpp"
#include "detail/config.h"
