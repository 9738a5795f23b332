/// \file
/// An event stands for work that an algorithm of async.hpp has started. It has one owner, and its destructor waits.
///
/// when_all(events...) and policy.after(events...) consume their events, even if those are lvalues. New work continues
/// on the first one's stream. Any other kind of argument, such as a unique_ptr, is kept alive until that work is done.
#pragma once

#include <stdexcept>
#include <string>
#include <system_error>
#include <tuple>

#include "detail/dispatch/pending_work.hpp"
#include "execution_policy.hpp"

IMPEL_NAMESPACE_BEGIN
enum class event_errc { unknown_event_error, no_state, no_content, last_event_error };
IMPEL_NAMESPACE_END

template <>
struct std::is_error_code_enum<impel::event_errc> : std::true_type {};

IMPEL_NAMESPACE_BEGIN

struct event_error_category : std::error_category {
  const char* name() const noexcept override { return "event"; }
  std::string message(int code) const override {
    switch (static_cast<event_errc>(code)) {
      case event_errc::no_state:
        return "no_state: this event or future is default-constructed, or has been moved from or consumed";
      case event_errc::no_content:
        return "no_content: this future never had a value, or has been moved from or consumed";
      default:
        return "unknown_event_error";
    }
  }
};

inline const std::error_category&
event_category() {
  static const auto* const instance = new event_error_category;
  return *instance;
}

inline std::error_code
make_error_code(event_errc code) {
  return {static_cast<int>(code), event_category()};
}
inline std::error_condition
make_error_condition(event_errc code) {
  return {static_cast<int>(code), event_category()};
}

class event_error : public std::logic_error {
 public:
  explicit event_error(std::error_code code) : std::logic_error(code.message()), code_(code) {}
  explicit event_error(event_errc code) : event_error(impel::make_error_code(code)) {}

  const std::error_code& code() const noexcept { return code_; }

  friend bool operator==(const event_error& a, const event_error& b) noexcept { return a.code_ == b.code_; }
  friend bool operator<(const event_error& a, const event_error& b) noexcept { return a.code_ < b.code_; }

 private:
  std::error_code code_;
};

/// Asks an event or a future for a stream of its own, with no work on it.
struct new_stream_t {};
inline constexpr new_stream_t new_stream{};

namespace detail {

namespace adl {
template <class Vendor>
class eager_event;

template <class Vendor, class T>
class eager_future;
}  // namespace adl

template <class T>
inline constexpr bool is_event_v = false;
template <class Vendor>
inline constexpr bool is_event_v<eager_event<Vendor>> = true;
template <class Vendor, class T>
inline constexpr bool is_event_v<eager_future<Vendor, T>> = true;

namespace adl {
template <class Vendor>
class eager_event {
 public:
  eager_event() = default;
  explicit eager_event(new_stream_t /*tag*/) : work_(std::make_unique<pending_work<Vendor>>()) {}
  explicit eager_event(typename Vendor::stream borrowed) : work_(std::make_unique<pending_work<Vendor>>(borrowed)) {}
  template <class T>
  explicit eager_event(eager_future<Vendor, T>&& future) : eager_event(std::move(future.event_)) {}

  bool valid_stream() const noexcept { return work_ != nullptr; }
  bool ready() const { return valid_stream() && work_->ready(); }
  void wait() { stream().wait(); }

  pending_work<Vendor>& stream() const {
    if (!valid_stream()) throw event_error(event_errc::no_state);
    return *work_;
  }

  /// An event that comes after all the dependencies, and continues `event` if that has a stream.
  template <class... Dependencies>
  static eager_event joined(eager_event event, Dependencies&... dependencies) {
    (event.follow(dependencies), ...);
    if (!event.valid_stream()) event = eager_event(new_stream);
    (event.keep(dependencies), ...);
    return event;
  }

 private:
  void follow(eager_event& earlier) {
    pending_work<Vendor>& work = earlier.stream();
    if (!valid_stream() && work.can_continue()) {
      work.resume();
      work_ = std::move(earlier.work_);
      return;
    }
    if (!valid_stream()) *this = eager_event(new_stream);
    // An event can be recorded in a stream only from that stream's device.
    work.can_continue() ? Vendor::follow(work_->native_handle(), work.native_handle()) : work.wait();
    work_->adopt(std::move(earlier.work_));
  }
  template <class Other>
  void follow(eager_event<Other>& earlier) {
    eager_event<Other>(std::move(earlier)).wait();
  }
  template <class Other, class T>
  void follow(eager_future<Other, T>& earlier) {
    follow(earlier.event_);
  }
  template <class Object>
  void follow(Object& /*object*/) {}

  template <class Object>
  void keep(Object& object) {
    if constexpr (!is_event_v<Object>) work_->keep(std::make_shared<std::decay_t<Object>>(std::move(object)));
  }

  std::unique_ptr<pending_work<Vendor>> work_;
};

/// What policy.after(dependencies...) returns. The first asynchronous call that is given it consumes the dependencies.
template <class Policy, class... Dependencies>
struct execute_after {
  Policy policy;
  mutable std::tuple<Dependencies...> dependencies;

  template <class... Given>
  explicit execute_after(const Policy& base, Given&&... given)
      : policy(base), dependencies(take(IMPEL_DETAIL_FORWARD(given))...) {}

  template <class Stream>
  auto on(Stream&& stream) const {
    return std::apply([&](Dependencies&... each) { return policy.on(stream).after(std::move(each)...); }, dependencies);
  }

  /// The same policy, with other dependencies.
  template <class... Others>
  auto rebind_after(Others&&... others) const {
    return policy.after(IMPEL_DETAIL_FORWARD(others)...);
  }

 private:
  template <class Given>
  static decltype(auto) take(Given&& given) {
    return static_cast<std::conditional_t<is_event_v<std::decay_t<Given>>, std::decay_t<Given>&&, Given&&>>(given);
  }
};
}  // namespace adl

}  // namespace detail

template <class System>
using unique_eager_event = detail::eager_event<detail::queueing_t<System>>;
template <class System>
using event = unique_eager_event<System>;
using device_unique_eager_event = unique_eager_event<device_system_tag>;
using device_event = device_unique_eager_event;

template <class... Dependencies>
device_event
when_all(Dependencies&&... dependencies) {
  return device_event::joined(device_event(), dependencies...);
}

IMPEL_NAMESPACE_END
