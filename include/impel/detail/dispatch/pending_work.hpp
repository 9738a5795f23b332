// What an event owns: a stream, and everything that the work on it still uses.
#pragma once

#include <memory>
#include <vector>

#include "../primitives/runtime.hpp"
#include "immediate.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The vendor whose streams a policy's asynchronous calls wait in.
template <class Policy>
using queueing_t = std::conditional_t<vendor_t<Policy>::orders_allocations, vendor_t<Policy>, immediate>;

template <class Policy>
inline constexpr bool queues_v = !std::is_same_v<queueing_t<Policy>, immediate>;

template <class Vendor>
class pending_work {
 public:
  using native_handle_type = typename Vendor::stream;

  pending_work() : stream_(Vendor::create_stream()), owns_stream_(true) {}
  explicit pending_work(native_handle_type borrowed) : stream_(borrowed), owns_stream_(false) {}
  pending_work(const pending_work&) = delete;
  pending_work& operator=(const pending_work&) = delete;

  ~pending_work() {
    if (owns_stream_) {
      const gpu::device_scope<Vendor> scope(device_, std::nothrow);
      gpu::close_stream<Vendor>(stream_);
    } else if (!waited_for_) {  // once it has been waited for, a user may destroy a borrowed stream
      try {
        Vendor::wait(stream_);
      } catch (const system_error&) {  // NOLINT(bugprone-empty-catch): the next call reports the fault
      }
    }
  }

  native_handle_type native_handle() const { return stream_; }
  bool ready() const { return Vendor::is_idle(stream_); }

  /// Throws what the work threw, the work that it followed included.
  void wait() {
    const gpu::device_scope<Vendor> scope(device_);
    Vendor::wait(stream_);
    report();
  }

  /// Whether more work can follow on this stream, which belongs to one device.
  bool can_continue() const { return context_ == current_context(); }
  void resume() { waited_for_ = false; }

  /// Keeps alive earlier work that this stream waits for.
  void adopt(std::unique_ptr<pending_work> earlier) { followed_.push_back(std::move(earlier)); }

  /// Keeps `object` alive until the work is done.
  template <class T>
  T& keep(std::shared_ptr<T> object) {
    kept_.push_back(object);
    return *object;
  }

 private:
  /// Throws the errors of this work and of its dependencies. It is called after a wait.
  void report() {
    waited_for_ = true;
    for (const auto& earlier : followed_) {
      if (!earlier->waited_for_) earlier->report();
    }
    gpu::after_wait<Vendor>(stream_);
  }

  static auto current_context() { return Vendor::context(Vendor::default_stream()); }

  decltype(Vendor::context(Vendor::default_stream())) context_ = current_context();
  int device_ = Vendor::current_device();
  native_handle_type stream_;
  bool owns_stream_;
  bool waited_for_ = false;
  std::vector<std::shared_ptr<void>> kept_;
  std::vector<std::unique_ptr<pending_work>> followed_;
};

}  // namespace detail
IMPEL_NAMESPACE_END
