#pragma once

#include "../../impel/device_vector.hpp"
#include "detail/prelude.h"
