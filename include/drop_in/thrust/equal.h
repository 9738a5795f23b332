#pragma once

#include "impel_drop_in.h"

#include "../../impel/equal.hpp"
#include "detail/prelude.h"
