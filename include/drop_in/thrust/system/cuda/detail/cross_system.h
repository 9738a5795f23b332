#pragma once

#include "../../../impel_drop_in.h"

#include "../../../../../impel/system/cuda/cross_system.hpp"
#include "../../../detail/config.h"
