// Identifies the current HIP context, so that a device reset can be detected.
#pragma once

#include <map>
#include <mutex>

#include "api.hpp"
#ifdef __HIP_PLATFORM_NVIDIA__
#include "../cuda/context.hpp"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::hip {

#ifdef __HIP_PLATFORM_NVIDIA__

using cuda::current_context;

#else

/// Returns a number that changes when the device is reset. HIP has no such number, so this allocates a small block of
/// an unusual size on each device. After a reset, the runtime no longer knows that block.
inline std::uint64_t current_context() {
  struct marker {
    void* block = nullptr;
    std::size_t bytes = 0;
    std::uint64_t context = 0;
  };
  static std::mutex mutex;
  static auto& markers = *new std::map<int, marker>;
  static std::uint64_t contexts = 0;
  const int device = runtime::current_device();
  const std::lock_guard<std::mutex> lock(mutex);
  marker& own = markers[device];
  std::size_t bytes = 0;
  if (own.block != nullptr && runtime::succeeded(hipMemPtrGetInfo(own.block, &bytes)) && bytes == own.bytes) {
    return own.context;
  }
  const runtime::relaxed_capture relaxed;
  runtime::check(hipMalloc(&own.block, 1237), "allocating memory");
  runtime::check(hipMemPtrGetInfo(own.block, &own.bytes), "locating memory");
  return own.context = ++contexts;
}

#endif

}  // namespace detail::hip
IMPEL_NAMESPACE_END
