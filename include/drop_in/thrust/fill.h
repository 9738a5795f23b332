#pragma once

#include "impel_drop_in.h"

#include "../../impel/fill.hpp"
#include "detail/prelude.h"
