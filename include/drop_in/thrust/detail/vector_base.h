#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/compat/vector_equal.hpp"
#include "../../../impel/detail/memory/vector_base.hpp"
#include "prelude.h"
