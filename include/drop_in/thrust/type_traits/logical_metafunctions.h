#pragma once

#include "../../../impel/compat/type_traits.hpp"
#include "../detail/config.h"
