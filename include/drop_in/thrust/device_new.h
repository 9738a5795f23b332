#pragma once

#include "../../impel/device_new.hpp"
#include "detail/prelude.h"
