#pragma once

#include "../../impel/reduce.hpp"
#include "detail/prelude.h"
