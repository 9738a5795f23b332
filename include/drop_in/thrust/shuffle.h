#pragma once

#include "../../impel/random.hpp"
#include "../../impel/shuffle.hpp"
#include "detail/prelude.h"
