// Swaps two objects, in host or device code.
#pragma once

#include "../config.hpp"

IMPEL_NAMESPACE_BEGIN

/// Exchanges two values. With its two type parameters it is less specialised than std::swap, so an unqualified call
/// that finds both is never ambiguous.
IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <
    class A, class B,
    detail::require<std::is_move_constructible_v<A> && std::is_assignable_v<A&, B> && std::is_assignable_v<B&, A>> = 0>
IMPEL_INLINE constexpr void swap(A& a, B& b) {
  A held = static_cast<A&&>(a);
  a = static_cast<B&&>(b);
  b = static_cast<A&&>(held);
}

namespace detail {

/// Prefers the type's own swap, but never std's general one, which kernels cannot call.
namespace swapping {

struct general {};
template <class T>
general swap(T&, T&);  // ties with the general swaps of std and cuda::std

template <class T>
using result_t = decltype(swap(std::declval<T&>(), std::declval<T&>()));

template <class T, class = void>
inline constexpr bool has_own_v = false;
template <class T>
inline constexpr bool has_own_v<T, std::enable_if_t<!std::is_same_v<result_t<T>, general>>> = true;

template <class T>
IMPEL_INLINE void swap_values(T& a, T& b) {
  if constexpr (has_own_v<T> && !(IMPEL_DETAIL_DEVICE_PASS && std::is_trivially_copy_constructible_v<T> &&
                                  std::is_trivially_copy_assignable_v<T>)) {
    swap(a, b);
  } else {
    impel::swap(a, b);
  }
}

/// Exchanges what two proxies refer to.
template <class A, class B>
IMPEL_INLINE void swap_proxies(A&& a, B&& b) {
  swap(static_cast<A&&>(a), static_cast<B&&>(b));
}

}  // namespace swapping
using swapping::swap_proxies;
using swapping::swap_values;

}  // namespace detail
IMPEL_NAMESPACE_END
