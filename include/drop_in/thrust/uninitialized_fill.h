#pragma once

#include "../../impel/uninitialized_fill.hpp"
#include "detail/config.h"
