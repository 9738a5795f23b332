#pragma once

#include "impel_drop_in.h"

#include "../../impel/device_vector.hpp"
#include "detail/prelude.h"
