#pragma once

#include "impel_drop_in.h"

#include "../../impel/advance.hpp"
#include "../../impel/distance.hpp"
#include "detail/config.h"
