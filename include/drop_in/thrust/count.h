#pragma once

#include "impel_drop_in.h"

#include "../../impel/count.hpp"
#include "detail/prelude.h"
