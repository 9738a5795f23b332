#pragma once

#include "../../../../impel/detail/memory/pointer_traits.hpp"
#include "../config.h"
