#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/compat/numeric_traits.hpp"
#include "config.h"
