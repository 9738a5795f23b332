#pragma once

#include "../../impel/distance.hpp"
#include "detail/config.h"
