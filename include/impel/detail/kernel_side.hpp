// The vocabulary of whichever side is being compiled: for code that users call in their own kernels, and on the host.
#pragma once

#include "../../../backends/seq/thread.hpp"
#include "immediate.hpp"
#include "systems.hpp"

/// Whether this pass compiles the device backend's kernels. Those of a custom backend may be host code.
#if IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_CUSTOM ||                                              \
    (IMPEL_DETAIL_DEVICE_PASS &&                                                                 \
     (IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_CUDA || IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_HIP || \
      IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_SYCL))
#define IMPEL_DETAIL_KERNEL_SIDE 1
#else
#define IMPEL_DETAIL_KERNEL_SIDE 0
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail {

#if IMPEL_DETAIL_KERNEL_SIDE
using this_thread = vendor_t<device_system_tag>::thread;
using this_group = vendor_t<device_system_tag>::group;
#else
using this_thread = seq::thread;
#endif

}  // namespace detail
IMPEL_NAMESPACE_END
