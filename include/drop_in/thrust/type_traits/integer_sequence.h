#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/type_traits/integer_sequence.hpp"
#include "../detail/config.h"
