#pragma once

#include "../../../impel/detail/pointer_traits.hpp"
#include "config.h"
