#pragma once

#include "../../impel/set_operations.hpp"
#include "detail/prelude.h"
