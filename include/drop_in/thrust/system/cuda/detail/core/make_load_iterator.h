#pragma once

#include "../../../../impel_drop_in.h"

#include "../../../../../../impel/system/cuda/cub_kernel_support.hpp"
#include "../../../../detail/config.h"
