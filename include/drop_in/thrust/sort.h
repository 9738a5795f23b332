#pragma once

#include "impel_drop_in.h"

#include "../../impel/sort.hpp"
#include "detail/prelude.h"
