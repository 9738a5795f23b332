#pragma once

#include "impel_drop_in.h"

#include "../../impel/device_ptr.hpp"
#include "detail/prelude.h"
