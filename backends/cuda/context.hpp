// Identifies the current CUDA context, so that a device reset can be detected.
#pragma once

#include "api.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cuda {

/// Looks a function of the driver API up through the runtime, so that programs need not link to the driver.
template <class Function>
Function* driver_function(const char* name) {
  void* found = nullptr;
#if CUDART_VERSION >= 12050
  runtime::check(cudaGetDriverEntryPointByVersion(name, &found, 12000, cudaEnableDefault), "finding the driver");
#else
  runtime::check(cudaGetDriverEntryPoint(name, &found, cudaEnableDefault), "finding the driver");
#endif
  return reinterpret_cast<Function*>(found);
}

/// Returns a number that changes when the device is reset. Only the driver API has one.
inline std::uint64_t current_context() {
  static auto* const get_current = cuda::driver_function<int(void** context)>("cuCtxGetCurrent");
  static auto* const get_id = cuda::driver_function<int(void* context, unsigned long long* id)>("cuCtxGetId");
  // compute-sanitizer reports each call that fails, so a thread with no context does not ask for its number.
  void* context = nullptr;
  unsigned long long id = 0;
  if (get_current(&context) == 0 && context != nullptr && get_id(nullptr, &id) == 0) return id;
  // A new thread has no context yet, and after a reset no thread has.
  runtime::check(cudaSetDevice(runtime::current_device()), "finding the current device");
  runtime::check(static_cast<cudaError_t>(get_id(nullptr, &id)), "finding the current device");
  return id;
}

}  // namespace detail::cuda
IMPEL_NAMESPACE_END
