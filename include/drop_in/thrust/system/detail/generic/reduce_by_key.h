#pragma once

#include "../../../../../impel/compat/temporary_array.hpp"
#include "../../../../../impel/reduce.hpp"
#include "../../../detail/prelude.h"
