// The device traits and the runtime of SYCL.
#pragma once

#include "../../../../../backends/sycl/vendor.hpp"
#include "../runtime.hpp"
