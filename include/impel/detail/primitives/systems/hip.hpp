// The device traits and the runtime of HIP.
#pragma once

#include "../../../../../backends/hip/vendor.hpp"
#include "../runtime.hpp"
