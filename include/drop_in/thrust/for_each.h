#pragma once

#include "impel_drop_in.h"

#include "../../impel/for_each.hpp"
#include "detail/prelude.h"
