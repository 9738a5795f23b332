#pragma once

#include "../../impel/uninitialized_copy.hpp"
#include "detail/config.h"
