// The default queue, and the handle that stands for it or for a user's own.
#pragma once

#include <sycl/sycl.hpp>

#include <algorithm>
#include <deque>
#include <mutex>
#include <optional>

#include "../base/errors.hpp"
#include "../base/integers.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::sycl {

/// Calls f, and turns SYCL's exception into ours.
template <class F>
decltype(auto) checked(const char* action, F&& f) {
  try {
    return f();
  } catch (const ::sycl::exception& error) {
    throw system_error(error.code(), std::string(action) + ": " + error.what());
  }
}

/// Where memory lives. Cached scratch outlasts the queue that first asked for it, and so does this.
struct place {
  ::sycl::context context;
  ::sycl::device device;
};

/// Leaked, since static destructors may still call.
class registry {
 public:
  static registry& instance() {
    static auto* const only = new registry;
    return *only;
  }

  const place& place_of(const ::sycl::queue& queue) {
    const place wanted{queue.get_context(), queue.get_device()};
    const std::lock_guard<std::mutex> lock(places_mutex_);
    const auto known = std::find_if(places_.begin(), places_.end(), [&](const place& each) {
      return each.context == wanted.context && each.device == wanted.device;
    });
    return known != places_.end() ? *known : places_.emplace_back(wanted);
  }

  ::sycl::queue& default_queue() {
    const std::lock_guard<std::mutex> lock(default_mutex_);
    if (!default_) {
      const auto rethrow = [](const ::sycl::exception_list& faults) {
        for (const std::exception_ptr& fault : faults) std::rethrow_exception(fault);
      };
      sycl::checked("choosing a device", [&] { default_.emplace(rethrow, ::sycl::property::queue::in_order()); });
    }
    return *default_;  // NOLINT(bugprone-unchecked-optional-access): `checked` has filled it or thrown
  }

  void set_default_queue(const ::sycl::queue& queue) {
    const std::lock_guard<std::mutex> lock(default_mutex_);
    if (default_ && default_ != queue) {
      throw system_error(::sycl::make_error_code(::sycl::errc::invalid),
                         "set_default_queue must come before the first use of the device");
    }
    if (!default_) default_ = queue;
  }

 private:
  std::mutex places_mutex_;
  std::deque<place> places_;
  std::mutex default_mutex_;
  std::optional<::sycl::queue> default_;
};

/// The queue of device_vector and of every call that names no other. Submit to it to order your kernels with ours.
inline ::sycl::queue& default_queue() { return registry::instance().default_queue(); }

/// Makes `queue` the default. Call it before anything uses the device.
inline void set_default_queue(const ::sycl::queue& queue) { registry::instance().set_default_queue(queue); }

/// Refers to a user's queue, which must outlive the calls on it, or to the default queue.
class queue_handle {
 public:
  constexpr queue_handle() = default;
  queue_handle(::sycl::queue& queue)  // NOLINT(google-explicit-constructor): par.on(queue)
      : queue_(&queue), place_(&registry::instance().place_of(queue)) {}

  ::sycl::queue& queue() const { return queue_ != nullptr ? *queue_ : default_queue(); }

  const place& where() const {
    if (place_ != nullptr) return *place_;
    static const place& of_default = registry::instance().place_of(default_queue());
    return of_default;
  }

  /// The queue, set to run its next command after all earlier ones.
  ::sycl::queue& in_order() const {
    ::sycl::queue& target = queue();
    if (!target.is_in_order()) target.ext_oneapi_submit_barrier();
    return target;
  }

  bool is_default() const { return queue_ == nullptr; }

 private:
  ::sycl::queue* queue_ = nullptr;
  const place* place_ = nullptr;
};

}  // namespace detail::sycl
IMPEL_NAMESPACE_END
