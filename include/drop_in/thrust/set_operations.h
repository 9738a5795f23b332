#pragma once

#include "impel_drop_in.h"

#include "../../impel/set_operations.hpp"
#include "detail/prelude.h"
