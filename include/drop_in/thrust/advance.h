#pragma once

#include "impel_drop_in.h"

#include "../../impel/advance.hpp"
#include "detail/config.h"
