// The thread and group traits of the side that is being compiled, for code that users call both in their own kernels
// and on the host.
#pragma once

#include "../primitives/runtime.hpp"
#include "systems.hpp"

// A device pass belongs to its compiler's vendor, whatever `device` means. A custom backend's kernels may be host code.
#if IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_CUSTOM
#define IMPEL_DETAIL_KERNEL_SYSTEM custom
#elif IMPEL_DETAIL_DEVICE_PASS && (IMPEL_DETAIL_HIP_COMPILER || IMPEL_DEVICE_BACKEND == IMPEL_BACKEND_HIP)
#include "../../system/hip/execution_policy.hpp"
#define IMPEL_DETAIL_KERNEL_SYSTEM hip
#elif IMPEL_DETAIL_DEVICE_PASS && IMPEL_DETAIL_CUDA_COMPILER
#include "../../system/cuda/execution_policy.hpp"
#define IMPEL_DETAIL_KERNEL_SYSTEM cuda
#elif IMPEL_DETAIL_DEVICE_PASS
#include "../../system/sycl/execution_policy.hpp"
#define IMPEL_DETAIL_KERNEL_SYSTEM sycl
#endif

#ifdef IMPEL_DETAIL_KERNEL_SYSTEM
#define IMPEL_DETAIL_KERNEL_SIDE 1
#else
#define IMPEL_DETAIL_KERNEL_SIDE 0
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// If so, teams and the views of concurrent containers run user code in kernels.
inline constexpr bool device_is_gpu = is_gpu_policy_v<device_system_tag>;

#if IMPEL_DETAIL_KERNEL_SIDE
using this_thread = system::IMPEL_DETAIL_KERNEL_SYSTEM::vendor::thread;
using this_group = system::IMPEL_DETAIL_KERNEL_SYSTEM::vendor::group;
#else
using this_thread = seq::thread;
#endif

}  // namespace detail
IMPEL_NAMESPACE_END
