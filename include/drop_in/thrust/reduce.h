#pragma once

#include "impel_drop_in.h"

#include "../../impel/reduce.hpp"
#include "detail/prelude.h"
