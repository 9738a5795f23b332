#pragma once

#include "impel_drop_in.h"

#include "../../impel/uninitialized_fill.hpp"
#include "detail/prelude.h"
