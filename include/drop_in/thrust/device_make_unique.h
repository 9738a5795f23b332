#pragma once

#include "../../impel/allocate_unique.hpp"
#include "detail/prelude.h"
