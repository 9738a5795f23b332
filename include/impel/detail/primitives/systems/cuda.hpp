// The device traits and the runtime of CUDA.
#pragma once

#include "../../../../../backends/cuda/vendor.hpp"
#include "../runtime.hpp"
