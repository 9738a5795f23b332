#pragma once

#include "../../impel/binary_search.hpp"
#include "detail/prelude.h"
