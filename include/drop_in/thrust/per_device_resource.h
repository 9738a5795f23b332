#pragma once

#include "impel_drop_in.h"

#include <math.h>  // NOLINT(modernize-deprecated-headers): for unqualified calls, as in detail/prelude.h

#include "../../impel/per_device_resource.hpp"
#include "detail/config.h"
