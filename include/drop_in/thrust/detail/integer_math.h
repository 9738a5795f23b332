#pragma once

#include "../../../impel/system/cuda/cub_support.hpp"
#include "config.h"
