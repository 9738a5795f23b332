#pragma once

#include "../../impel/advance.hpp"
#include "../../impel/distance.hpp"
#include "detail/config.h"
