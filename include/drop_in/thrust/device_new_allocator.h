#pragma once

#include "impel_drop_in.h"

#include "../../impel/device_new.hpp"
#include "detail/prelude.h"
