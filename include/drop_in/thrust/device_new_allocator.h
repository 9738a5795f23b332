#pragma once

#include "../../impel/device_new.hpp"
#include "detail/config.h"
