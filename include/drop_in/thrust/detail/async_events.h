// The types that the asynchronous algorithms return on the device's system.
#pragma once

#include "../impel_drop_in.h"

#include "../../../impel/async.hpp"
#include "config.h"
#if IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_CUDA
#include "../system/cuda/future.h"
#endif
