// SYCL's streams: a default queue for each device, and a handle that refers either to that or to a user's own queue.
#pragma once

#include <sycl/sycl.hpp>

#include <algorithm>
#include <deque>
#include <mutex>
#include <set>
#include <vector>

#include "../base/errors.hpp"
#include "../base/integers.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::sycl {

/// Calls f, and turns SYCL's exception into a system_error.
template <class F>
decltype(auto) checked(const char* action, F&& f) {
  try {
    return f();
  } catch (const ::sycl::exception& error) {
    throw system_error(error.code(), std::string(action) + ": " + error.what());
  }
}

/// The context and device that own some memory. Cached scratch outlives the queue that allocated it, and so does this.
struct place {
  ::sycl::context context;
  ::sycl::device device;
};

inline ::sycl::queue make_queue(const place& where) {
  const auto rethrow = [](const ::sycl::exception_list& faults) {
    for (const std::exception_ptr& fault : faults) std::rethrow_exception(fault);
  };
  return {where.context, where.device, rethrow, ::sycl::property::queue::in_order()};
}

/// The devices and queues in use. It is never destroyed, since static destructors may still use it.
class registry {
 public:
  static registry& instance() {
    static auto* const only = new registry;
    return *only;
  }

  const place& place_of(const ::sycl::queue& queue) {
    const place wanted{queue.get_context(), queue.get_device()};
    const std::lock_guard<std::mutex> lock(mutex_);
    const auto known = std::find_if(places_.begin(), places_.end(), [&](const place& each) {
      return each.context == wanted.context && each.device == wanted.device;
    });
    return known != places_.end() ? *known : places_.emplace_back(wanted);
  }

  /// A queue's address and its place, behind one pointer that stays valid when the queue is gone.
  using binding = std::pair<::sycl::queue*, const place*>;

  const binding& bind(::sycl::queue& queue) {
    const place& where = place_of(queue);
    const std::lock_guard<std::mutex> lock(mutex_);
    return *bindings_.insert({&queue, &where}).first;
  }

  /// SYCL cannot wait for a whole device, so the queues that may hold our work are kept until they are seen idle.
  void note_use(const ::sycl::queue& queue) {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (std::find(used_.begin(), used_.end(), queue) != used_.end()) return;
    const auto is_idle = [](const ::sycl::queue& each) { return each.ext_oneapi_empty(); };
    used_.erase(std::remove_if(used_.begin(), used_.end(), is_idle), used_.end());
    used_.push_back(queue);
  }

  std::vector<::sycl::queue> used_queues() {
    const std::lock_guard<std::mutex> lock(mutex_);
    return used_;
  }

  struct numbered_device {
    ::sycl::queue queue;
    const place* where;
  };

  static int& current_device() {
    thread_local int number = 0;
    return number;
  }

  int device_count() { return static_cast<int>(devices().size()); }
  numbered_device& current() { return devices()[static_cast<std::size_t>(current_device())]; }

  void set_default_queue(const ::sycl::queue& queue) {
    std::call_once(numbered_, [&] { number_devices(queue); });
    if (devices_.front().queue == queue) return;
    throw system_error(::sycl::make_error_code(::sycl::errc::invalid),
                       "set_default_queue must come before the first use of the device");
  }

 private:
  std::vector<numbered_device>& devices() {
    std::call_once(numbered_, [&] {
      sycl::checked("choosing a device", [&] {
        const ::sycl::queue chosen;
        number_devices(sycl::make_queue({chosen.get_context(), chosen.get_device()}));
      });
    });
    return devices_;
  }

  /// Device 0 is the default queue's. The others are those that share its context, and so can copy to and from it.
  void number_devices(const ::sycl::queue& first) {
    devices_ = {{first, &place_of(first)}};
    for (const ::sycl::device& device : first.get_context().get_devices()) {
      if (device == first.get_device()) continue;
      const ::sycl::queue queue = sycl::make_queue({first.get_context(), device});
      devices_.push_back({queue, &place_of(queue)});
    }
  }

  std::mutex mutex_;
  std::deque<place> places_;
  std::set<binding> bindings_;
  std::vector<::sycl::queue> used_;
  std::once_flag numbered_;
  std::vector<numbered_device> devices_;
};

/// The queue of device_vector and of every call that names no other. Submit to it to order your kernels with impel's.
inline ::sycl::queue& default_queue() { return registry::instance().current().queue; }

/// Makes `queue` the default. Call it before anything uses the device.
inline void set_default_queue(const ::sycl::queue& queue) { registry::instance().set_default_queue(queue); }

/// Refers to a user's queue, which must outlive the calls on it, or to the default queue.
class queue_handle {
 public:
  constexpr queue_handle() = default;
  queue_handle(::sycl::queue& queue)  // NOLINT(google-explicit-constructor): par.on(queue)
      : bound_(&registry::instance().bind(queue)) {}

  ::sycl::queue& queue() const { return bound_ != nullptr ? *bound_->first : default_queue(); }

  operator ::sycl::queue&() const { return queue(); }  // NOLINT(google-explicit-constructor): a native handle

  const place& where() const { return bound_ != nullptr ? *bound_->second : *registry::instance().current().where; }

  /// Calls submit(queue), whose command then runs after all earlier ones.
  template <class Submit>
  void in_order(const Submit& submit) const {
    ::sycl::queue& target = queue();
    if (!target.is_in_order()) target.ext_oneapi_submit_barrier();
    submit(target);
    registry::instance().note_use(target);
  }

  bool is_default() const { return bound_ == nullptr; }
  bool operator==(const queue_handle& other) const { return bound_ == other.bound_; }
  bool operator!=(const queue_handle& other) const { return bound_ != other.bound_; }

 private:
  const registry::binding* bound_ = nullptr;
};

}  // namespace detail::sycl
IMPEL_NAMESPACE_END
