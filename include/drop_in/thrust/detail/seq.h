#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/detail/dispatch/policy.hpp"
#include "config.h"
