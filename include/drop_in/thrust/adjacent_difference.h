#pragma once

#include "impel_drop_in.h"

#include "../../impel/adjacent_difference.hpp"
#include "detail/prelude.h"
