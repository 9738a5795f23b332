#pragma once

#include "../../impel/compat/libcudacxx_tuples.hpp"
#include "../../impel/tuple.hpp"
#include "detail/config.h"
