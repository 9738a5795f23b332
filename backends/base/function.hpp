// The only way a user's functor reaches a backend. Both wrappers are callable when const, whatever the functor is.
#pragma once

#include <type_traits>

#include "config.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// In place of a result type: return a copy of whatever the functor returns, which may refer to a temporary argument.
/// Host code cannot ask that of a device lambda, so this suits only views whose value type no host code needs.
struct deduced {};

template <class Result, class F>
struct host_function {
  mutable F f;

  template <class... Args>
  IMPEL_INLINE Result operator()(Args&&... args) const {
    return static_cast<Result>(f(static_cast<Args&&>(args)...));
  }
};

template <class F>
struct host_function<deduced, F> {
  mutable F f;

  template <class... Args>
  IMPEL_INLINE auto operator()(Args&&... args) const {
    return f(static_cast<Args&&>(args)...);
  }
};

/// Device-only, so that a host-only functor is a compile error here and not a kernel that does nothing.
template <class Result, class F>
struct device_function {
  mutable F f;

  template <class... Args>
  IMPEL_KERNEL_CODE Result operator()(Args&&... args) const {
    return static_cast<Result>(f(static_cast<Args&&>(args)...));
  }
};

template <class F>
struct device_function<deduced, F> {
  mutable F f;

  template <class... Args>
  IMPEL_KERNEL_CODE auto operator()(Args&&... args) const {
    return f(static_cast<Args&&>(args)...);
  }
};

template <class Backend, class Result, class F>
using function_for = std::conditional_t<Backend::is_gpu, device_function<Result, F>, host_function<Result, F>>;

/// Wraps `f` for `Backend`, converting what it returns to `Result`.
template <class Result, class Backend, class F>
IMPEL_INLINE function_for<Backend, Result, F> wrap(const Backend& /*backend*/, const F& f) {
  return {f};
}

}  // namespace detail
IMPEL_NAMESPACE_END
