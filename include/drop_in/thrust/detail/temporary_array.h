#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/compat/temporary_array.hpp"
#include "config.h"
