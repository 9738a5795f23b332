#pragma once

#include "../../impel/uninitialized_copy.hpp"
#include "detail/prelude.h"
