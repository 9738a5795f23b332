#pragma once

#include "impel_drop_in.h"

#include "../../impel/random.hpp"
#include "detail/config.h"
