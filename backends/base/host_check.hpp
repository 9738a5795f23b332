// Makes device-only user code on the host a compile error under nvcc, which would compile the call as exit(1).
#pragma once

#include <cstdio>
#include <cstdlib>
#include <type_traits>
#include <utility>

#include "config.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Only device code can call such a lambda, or learn what it returns.
template <class F>
inline constexpr bool is_device_lambda_v =
#if IMPEL_DETAIL_HAS_DEVICE_LAMBDAS
    __nv_is_extended_device_lambda_closure_type(F);
#else
    false;
#endif

/// A wrapper that hides one specialises this.
template <class F>
inline constexpr bool holds_device_lambda_v = false;

#if IMPEL_DETAIL_HAS_DEVICE_LAMBDAS && !IMPEL_DETAIL_DEVICE_PASS
/// The host compiler refuses a call of this only if it compiles that call, so code that kernels alone reach is spared.
__attribute__((error("impel: the host would have to call a __device__ lambda. Mark it __host__ __device__"))) void
device_lambda_is_called_on_the_host();
#endif

/// For a function that is about to call an F.
template <class F>
IMPEL_INLINE constexpr void refuse_device_lambda() {
#if IMPEL_DETAIL_HAS_DEVICE_LAMBDAS && !IMPEL_DETAIL_DEVICE_PASS
  if constexpr (is_device_lambda_v<F> || holds_device_lambda_v<F>) detail::device_lambda_is_called_on_the_host();
#endif
}

// ---- Functor classes. nvcc refuses the host's call of one only in a function that it instantiates at once, which is
// one with a deduced result that is named in the signature of what the user calls.

template <class F, class... Parameters>
auto call_on_host(F& f, Parameters&&... arguments) {
  f(static_cast<Parameters&&>(arguments)...);
}

template <class F, class Result, class Class, class... Parameters>
auto host_call_like(F& f, Result (Class::*)(Parameters...) const)
    -> decltype(detail::call_on_host(f, std::declval<Parameters>()...));
template <class F, class Result, class Class, class... Parameters>
auto host_call_like(F& f, Result (Class::*)(Parameters...))
    -> decltype(detail::call_on_host(f, std::declval<Parameters>()...));

template <class T, class = void>
struct host_functor {};
template <class F>
struct host_functor<F, std::void_t<decltype(detail::host_call_like(std::declval<F&>(), &F::operator()))>> {};

/// A wrapper or an iterator of the library's that holds functors specialises this.
template <class T>
struct host_functors : host_functor<T> {};

template <bool OnHost, class... Args>
struct host_callable : std::enable_if<true> {};
template <class... Args>
struct host_callable<true, Args...> : std::enable_if<(sizeof(host_functors<Args>) + ...) != 0> {};

/// `void`, once the host is known to be able to call each functor among a call's arguments. One whose call operator is
/// a template is not examined.
#if IMPEL_DETAIL_NVCC
template <bool OnHost, class... Args>
using host_callable_t = typename host_callable<OnHost, Args...>::type;
#else
template <bool OnHost, class... Args>
using host_callable_t = void;
#endif

// ---- What nvcc still lets through ends the program. That at least names its cause.

#if IMPEL_DETAIL_NVCC && !IMPEL_DETAIL_DEVICE_PASS
/// Lives as long as a host algorithm.
class exit_explanation {
 public:
  explicit exit_explanation(const char* algorithm) : outer_(std::exchange(running(), algorithm)) {
    [[maybe_unused]] static const int registered = std::atexit(explain);
  }
  exit_explanation(const exit_explanation&) = delete;
  ~exit_explanation() { running() = outer_; }

 private:
  static const char*& running() {
    thread_local const char* algorithm = nullptr;
    return algorithm;
  }

  static void explain() {
    if (running() == nullptr) return;
    static_cast<void>(std::fprintf(stderr,
                                   "impel: the program exited inside %s on the host. If a functor or an operator there "
                                   "is only __device__, nvcc has made its call an exit. Mark it __host__ __device__.\n",
                                   running()));
  }

  const char* outer_;
};
#endif

}  // namespace detail
IMPEL_NAMESPACE_END
