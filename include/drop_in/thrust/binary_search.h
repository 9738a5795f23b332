#pragma once

#include "impel_drop_in.h"

#include "../../impel/binary_search.hpp"
#include "detail/prelude.h"
