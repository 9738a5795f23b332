#pragma once

#include "impel_drop_in.h"

#include "../../impel/uninitialized_copy.hpp"
#include "detail/prelude.h"
