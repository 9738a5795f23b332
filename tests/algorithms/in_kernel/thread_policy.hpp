// The policy for algorithms that one thread of a kernel calls.
#pragma once

#include <impel/execution_policy.hpp>

namespace support {

/// The emulator's kernels are host code, in which `device` would launch another.
IMPEL_HOST_DEVICE inline auto in_this_thread() {
#if IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_CUSTOM
  return impel::seq;
#else
  return impel::device;
#endif
}

}  // namespace support
