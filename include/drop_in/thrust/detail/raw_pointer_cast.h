#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/detail/memory/raw_pointer_cast.hpp"
#include "config.h"
