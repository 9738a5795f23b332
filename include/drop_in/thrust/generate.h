#pragma once

#include "impel_drop_in.h"

#include "../../impel/generate.hpp"
#include "detail/prelude.h"
