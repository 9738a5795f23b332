#pragma once

#include "../../impel/transform_reduce.hpp"
#include "detail/prelude.h"
