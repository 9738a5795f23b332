#pragma once

#include "impel_drop_in.h"

#include "../../impel/memory.hpp"
#include "detail/prelude.h"
