#pragma once

#include "../../impel/uninitialized_fill.hpp"
#include "detail/prelude.h"
