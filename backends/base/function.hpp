// The only way a user's functor reaches a backend. Both wrappers are callable when const, whatever the functor is.
#pragma once

#include <type_traits>

#include "device_check.hpp"
#include "host_check.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// In place of a result type: return a copy of whatever the functor returns, which may refer to a temporary argument.
/// Host code cannot ask that of a device lambda, so this suits only views whose value type no host code needs.
struct deduced {};

/// For host backends, and for calls that users may make on either side. `InKernel` is true where that is known.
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
  mutable F f;

  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class... Args>
  IMPEL_INLINE auto operator()(Args&&... args) const {
    IMPEL_DETAIL_EITHER_SIDE_CHECK(InKernel, functor<F, Args...>);
    detail::refuse_device_lambda<F>();
    return f(static_cast<Args&&>(args)...);
  }
};

/// Device-only, so that a host-only functor is a compile error here and not a kernel that does nothing.
template <class Result, class F>
struct device_function {
  mutable F f;

  template <class... Args>
  IMPEL_KERNEL_CODE Result operator()(Args&&... args) const {
    IMPEL_DETAIL_DEVICE_CHECK(true, kernel_argument<F, Args...>);
    return static_cast<Result>(f(static_cast<Args&&>(args)...));
  }
};

template <class F>
struct device_function<deduced, F> {
  mutable F f;

  template <class... Args>
  IMPEL_KERNEL_CODE auto operator()(Args&&... args) const {
    IMPEL_DETAIL_DEVICE_CHECK(true, kernel_argument<F, Args...>);
    return f(static_cast<Args&&>(args)...);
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
