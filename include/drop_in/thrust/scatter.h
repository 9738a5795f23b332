#pragma once

#include "impel_drop_in.h"

#include "../../impel/scatter.hpp"
#include "detail/prelude.h"
