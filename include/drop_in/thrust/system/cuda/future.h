#pragma once

#include "../../impel_drop_in.h"

#include "../../../../impel/system/cuda/future.hpp"
#include "../../detail/config.h"
