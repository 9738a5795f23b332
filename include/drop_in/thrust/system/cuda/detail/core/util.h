#pragma once

#include "../../../../impel_drop_in.h"

#include "../../../../../../impel/system/cuda/cub_load_iterator.hpp"
#include "../../../../detail/config.h"
