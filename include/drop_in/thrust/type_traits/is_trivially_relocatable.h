#pragma once

#include "../../../impel/type_traits/is_trivially_relocatable.hpp"
#include "../detail/config.h"
