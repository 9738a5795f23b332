#pragma once

#include "impel_drop_in.h"

#include "../../impel/universal_vector.hpp"
#include "detail/prelude.h"
