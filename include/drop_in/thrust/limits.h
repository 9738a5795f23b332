#pragma once

#include "impel_drop_in.h"

#include "../../impel/limits.hpp"
#include "detail/config.h"
