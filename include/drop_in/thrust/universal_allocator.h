#pragma once

#include "../../impel/universal_vector.hpp"
#include "detail/prelude.h"
