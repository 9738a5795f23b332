// Identifies the current CUDA context, so that a device reset can be detected.
#pragma once

#include "api.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cuda {

/// Returns a number that changes when the device is reset. Only the driver API has one. Its function is looked up
/// through the runtime, so that programs need not link to the driver.
inline std::uint64_t current_context() {
  using get_id_function = int (*)(void* context, unsigned long long* id);
  static const auto get_id = [] {
    void* found = nullptr;
#if CUDART_VERSION >= 12050
    runtime::check(cudaGetDriverEntryPointByVersion("cuCtxGetId", &found, 12000, cudaEnableDefault),
                   "finding the driver");
#else
    runtime::check(cudaGetDriverEntryPoint("cuCtxGetId", &found, cudaEnableDefault), "finding the driver");
#endif
    return reinterpret_cast<get_id_function>(found);
  }();
  unsigned long long id = 0;
  if (get_id(nullptr, &id) == 0) return id;
  // A new thread has no context yet, and after a reset no thread has.
  runtime::check(cudaSetDevice(runtime::current_device()), "finding the current device");
  runtime::check(static_cast<cudaError_t>(get_id(nullptr, &id)), "finding the current device");
  return id;
}

}  // namespace detail::cuda
IMPEL_NAMESPACE_END
