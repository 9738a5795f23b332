#pragma once

#include "../../impel/adjacent_difference.hpp"
#include "detail/prelude.h"
