// The end of a stream's life. No later wait could throw its deferred errors, so they are printed.
#pragma once

#include "device_state.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// Waits for a stream that impel made, and destroys it. Its device must be current.
template <class Vendor>
void close_stream(const typename Vendor::stream& stream) noexcept {
  try {
    Vendor::wait(stream);
    const std::uint64_t key = Vendor::stream_key(stream);
    detail::print_unreported(deferred_errors::instance().take(key));
    if constexpr (has_device_v<Vendor>) {
      auto& device = device_state<Vendor>::of(stream);
      device.errors().orphan_heap_failure(key);
      detail::print_unreported(device.errors().take(key));
      device.errors().forget(key);
      device.scratch().trim_after_wait();
    }
  } catch (const std::exception&) {  // ignored: the next call reports a lost device
  }
  Vendor::destroy_stream(stream);
}

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
