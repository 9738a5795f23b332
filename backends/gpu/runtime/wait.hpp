// Waiting for a stream. After each wait, idle memory is freed and deferred errors are thrown.
#pragma once

#include "../../base/deferred_errors.hpp"
#include "../device_traits.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Vendor>
class device_state;  // device_state.hpp

/// Throws an error of this thread's blocking call, or else one of the stream's queued work. Inside an error_scope
/// it only records that a wait has happened.
template <class Vendor>
void after_wait(const typename Vendor::stream& stream) {
  thread_state& thread = thread_state::of_this_thread();
  thread.has_waited = thread.deferrals > 0;
  if (thread.has_waited || std::uncaught_exceptions() > 0) return;
  const std::uint64_t key = Vendor::stream_key(stream);
  if constexpr (has_device_v<Vendor>) {
    auto& device = device_state<Vendor>::of(stream);
    device.scratch().trim_after_wait();
    for (const std::uint64_t owner : {thread_state::thread_key(), key}) {
      if (const std::exception_ptr error = device.errors().take(owner)) std::rethrow_exception(error);
    }
  }
  if (const std::exception_ptr error = deferred_errors::instance().take(key)) std::rethrow_exception(error);
}

template <class Vendor>
void wait(const typename Vendor::stream& stream) {
  Vendor::wait(stream);
  gpu::after_wait<Vendor>(stream);
}

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
