// Wrappers through which every user functor reaches a backend. They convert the result, check at compile time that the
// functor can run where it is called, and are callable when const even if the functor is not.
#pragma once

#include <type_traits>

#include "device_check.hpp"
#include "host_check.hpp"
#include "integers.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Used as the result type, this makes a wrapper return a copy of the functor's result, since a reference could point
/// into a temporary argument. Host code cannot deduce the result of a device lambda, so use it only for views whose
/// value type the host does not need. Such a wrapper can also store the result, with no copy (premapped in views.hpp).
struct deduced {};

/// The wrapper for host backends, and for calls that may run on the host or the device. `InKernel` is true if the call
/// is known to be in a kernel.
template <class Result, class F, bool InKernel>
struct host_function {
  mutable F f;

  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class... Args>
  IMPEL_INLINE Result operator()(Args&&... args) const {
    IMPEL_DETAIL_EITHER_SIDE_CHECK(InKernel, functor<F, Args...>);
    detail::refuse_device_lambda<F>();
    return static_cast<Result>(f(static_cast<Args&&>(args)...));
  }
};

template <class F, bool InKernel>
struct host_function<deduced, F, InKernel> {
  static constexpr bool has_store = true;
  mutable F f;

  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class... Args>
  IMPEL_INLINE auto operator()(Args&&... args) const {
    IMPEL_DETAIL_EITHER_SIDE_CHECK(InKernel, functor<F, Args...>);
    detail::refuse_device_lambda<F>();
    return f(static_cast<Args&&>(args)...);
  }

  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class Sink, class U>
  IMPEL_INLINE void store(const Sink& sink, index i, U&& value) const {
    IMPEL_DETAIL_EITHER_SIDE_CHECK(InKernel, functor<F, U>);
    detail::refuse_device_lambda<F>();
    sink(i, f(static_cast<U&&>(value)));
  }
};

#ifdef IMPEL_DETAIL_HIDE_AMD_WORD
/// Whether a T is a byte, or a small record that may well be made of bytes.
template <class T>
constexpr bool may_hold_bytes() {
  if constexpr (std::is_class_v<T>) {
    return std::is_trivially_copyable_v<T> && !std::is_empty_v<T> &&
           (alignof(T) < 4 ? sizeof(T) <= 32 : sizeof(T) == 4);
  } else {
    return std::is_same_v<T, char> || std::is_same_v<T, signed char> || std::is_same_v<T, unsigned char>;
  }
}

/// The same value, of which the optimiser knows nothing. Where one call's products of bytes flow into the next call's,
/// clang may take them for a dot product and emit a wrong v_dot4.
template <class T>
IMPEL_KERNEL_CODE T with_hidden_bytes(T value) {
  unsigned words[(sizeof(T) + 3) / 4] = {};
  IMPEL_MEMCPY(words, static_cast<const void*>(__builtin_addressof(value)), sizeof(T));
  for (unsigned& word : words) IMPEL_DETAIL_HIDE_AMD_WORD(word);
  IMPEL_MEMCPY(static_cast<void*>(__builtin_addressof(value)), words, sizeof(T));
  return value;
}
#endif

/// The wrapper for GPU backends. It is device-only, so a host-only functor is a compile error and not a kernel that
/// does nothing.
template <class Result, class F>
struct device_function {
  mutable F f;

  template <class... Args>
  IMPEL_KERNEL_CODE Result operator()([[maybe_unused]] Args&&... args) const {
    IMPEL_DETAIL_DEVICE_CHECK(true, kernel_argument<F, Args...>);
#ifdef IMPEL_DETAIL_HIDE_AMD_WORD
    // Only an operator, which has two arguments, is given its own results.
    if constexpr (sizeof...(Args) == 2 && detail::may_hold_bytes<Result>()) {
      return detail::with_hidden_bytes(static_cast<Result>(f(static_cast<Args&&>(args)...)));
    }
#endif
    return static_cast<Result>(f(static_cast<Args&&>(args)...));
  }
};

template <class F>
struct device_function<deduced, F> {
  static constexpr bool has_store = true;
  mutable F f;

  template <class... Args>
  IMPEL_KERNEL_CODE auto operator()([[maybe_unused]] Args&&... args) const {
    IMPEL_DETAIL_DEVICE_CHECK(true, kernel_argument<F, Args...>);
    return f(static_cast<Args&&>(args)...);
  }

  template <class Sink, class U>
  IMPEL_KERNEL_CODE void store(const Sink& sink, index i, U&& value) const {
    IMPEL_DETAIL_DEVICE_CHECK(true, kernel_argument<F, U>);
    sink(i, f(static_cast<U&&>(value)));
  }
};

template <class Backend, class Result, class F>
using function_for = std::conditional_t<Backend::is_gpu, device_function<Result, F>,
                                        host_function<Result, F, device_check::applies_to_v<Backend>>>;

/// Wraps `f` for `Backend`, converting what it returns to `Result`.
template <class Result, class Backend, class F>
IMPEL_INLINE function_for<Backend, Result, F> wrap(const Backend& /*backend*/, const F& f) {
  return {f};
}

}  // namespace detail
IMPEL_NAMESPACE_END
