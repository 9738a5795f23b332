#pragma once

#include "../../../../../../impel/system/cuda/cub_load_iterator.hpp"
#include "../../../../detail/config.h"
