#pragma once

#include "../../impel/device_ptr.hpp"
#include "detail/prelude.h"
