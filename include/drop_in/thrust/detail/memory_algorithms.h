#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/compat/memory_algorithms.hpp"
#include "config.h"
