// Keeps a deferred error from interrupting an algorithm of several steps. If any step has waited, the error is thrown
// at the end of the scope.
#pragma once

#include <utility>

#include "device_state.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Vendor>
class error_scope {
 public:
  error_scope(const typename Vendor::stream& stream, bool is_blocking) : stream_(stream), is_blocking_(is_blocking) {
    if (thread_.deferrals++ == 0) thread_.has_waited = false;
    thread_.blocking_calls += is_blocking_ ? 1 : 0;
  }
  error_scope(const error_scope&) = delete;

  ~error_scope() noexcept(false) {
    --thread_.deferrals;
    thread_.blocking_calls -= is_blocking_ ? 1 : 0;
    if (!std::exchange(thread_.has_waited, false)) return;
    if (thread_.deferrals == 0 && std::uncaught_exceptions() > 0) print_own_error();
    gpu::after_wait<Vendor>(stream_);
  }

 private:
  /// Another exception is already propagating. This call's error is printed, so that the next call does not throw it.
  void print_own_error() const noexcept {
    try {
      detail::print_unreported(device_state<Vendor>::of(stream_).errors().take(thread_state::thread_key()));
    } catch (const std::exception&) {  // ignored: that exception reports the failure
    }
  }

  thread_state& thread_ = thread_state::of_this_thread();
  typename Vendor::stream stream_;
  bool is_blocking_;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
