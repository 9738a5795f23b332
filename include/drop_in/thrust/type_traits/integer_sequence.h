#pragma once

#include "../../../impel/type_traits/integer_sequence.hpp"
#include "../detail/config.h"
