#pragma once

#include "impel_drop_in.h"

#include "../../impel/device_ptr.hpp"
#include "../../impel/functional.hpp"
#include "../../impel/tuple.hpp"
#include "detail/config.h"
