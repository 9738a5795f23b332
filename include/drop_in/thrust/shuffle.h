#pragma once

#include "impel_drop_in.h"

#include "../../impel/random.hpp"
#include "../../impel/shuffle.hpp"
#include "detail/prelude.h"
