// Waiting for a stream. After each wait, idle memory is freed and deferred errors are thrown.
#pragma once

#include <cstdio>
#include <stdexcept>
#include <utility>

#include "../../base/deferred_errors.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Vendor>
class device_state;  // device_state.hpp

/// Whether Vendor is a GPU's. CPU backends have a placeholder vendor, which only gives them streams.
template <class Vendor, class = void>
inline constexpr bool has_device_v = false;
template <class Vendor>
inline constexpr bool has_device_v<Vendor, std::void_t<decltype(Vendor::compiles_kernels)>> = true;

/// Throws if the stream is being captured. A capture only records work, so a call could not wait for its result.
template <class Vendor>
void refuse_under_capture(const typename Vendor::stream& stream) {
  if (!Vendor::is_capturing(stream)) return;
  throw std::logic_error(
      "impel: this call has to wait for its stream, which is being captured. Use device_nosync, and leave any result "
      "on the device with reduce_into or impel::into");
}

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

/// Prints an error that a destructor has found. It cannot throw that error, and must not drop it silently.
inline void print_unreported(const std::exception_ptr& error) noexcept {
  if (!error) return;
  try {
    std::rethrow_exception(error);
  } catch (const std::exception& known) {
    static_cast<void>(std::fprintf(stderr, "impel: an error could not be thrown: %s\n", known.what()));
  } catch (...) {
    static_cast<void>(std::fputs("impel: a callback's exception could not be thrown\n", stderr));
  }
}

/// Waits for a stream that impel made, and destroys it. Its device must be current.
template <class Vendor>
void close_stream(const typename Vendor::stream& stream) noexcept {
  try {
    Vendor::wait(stream);
    const std::uint64_t key = Vendor::stream_key(stream);
    gpu::print_unreported(deferred_errors::instance().take(key));
    if constexpr (has_device_v<Vendor>) {
      auto& device = device_state<Vendor>::of(stream);
      device.errors().orphan_heap_failure(key);
      gpu::print_unreported(device.errors().take(key));
      device.errors().forget(key);
      device.scratch().trim_after_wait();
    }
  } catch (const std::exception&) {  // ignored: the next call reports a lost device
  }
  Vendor::destroy_stream(stream);
}

/// Keeps a deferred error from interrupting an algorithm of several steps. If any step has waited, the error is thrown
/// at the end of the scope.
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
      gpu::print_unreported(device_state<Vendor>::of(stream_).errors().take(thread_state::thread_key()));
    } catch (const std::exception&) {  // ignored: that exception reports the failure
    }
  }

  thread_state& thread_ = thread_state::of_this_thread();
  typename Vendor::stream stream_;
  bool is_blocking_;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
