#pragma once

#include "../../impel/swap.hpp"
#include "detail/prelude.h"
