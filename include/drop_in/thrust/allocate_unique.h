#pragma once

#include "../../impel/allocate_unique.hpp"
#include "detail/config.h"
