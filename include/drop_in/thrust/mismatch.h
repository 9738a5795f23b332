#pragma once

#include "impel_drop_in.h"

#include "../../impel/mismatch.hpp"
#include "detail/prelude.h"
