#pragma once

#include "impel_drop_in.h"

#include "../../impel/transform_reduce.hpp"
#include "detail/prelude.h"
