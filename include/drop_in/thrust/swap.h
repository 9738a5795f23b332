#pragma once

#include "impel_drop_in.h"

#include "../../impel/swap.hpp"
#include "detail/prelude.h"
