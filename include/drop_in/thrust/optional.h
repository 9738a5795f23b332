#pragma once

#include "impel_drop_in.h"

#include "../../impel/optional.hpp"
#include "detail/config.h"
