// Converts a raw or fancy pointer to the address that it holds.
#pragma once

#include "../config.hpp"

IMPEL_NAMESPACE_BEGIN

template <class T>
IMPEL_INLINE constexpr T* raw_pointer_cast(T* pointer) {
  return pointer;
}

template <class Pointer>
IMPEL_INLINE auto raw_pointer_cast(const Pointer& pointer) -> decltype(pointer.get()) {
  return pointer.get();
}

namespace detail {

template <class Pointer>
using raw_pointer_t = decltype(impel::raw_pointer_cast(std::declval<Pointer>()));

template <class Pointer>
using pointee_t = std::remove_pointer_t<raw_pointer_t<Pointer>>;

}  // namespace detail

template <class To, class From>
IMPEL_INLINE To reinterpret_pointer_cast(From pointer) {
  return To(reinterpret_cast<detail::raw_pointer_t<To>>(impel::raw_pointer_cast(pointer)));
}

template <class To, class From>
IMPEL_INLINE To static_pointer_cast(From pointer) {
  return To(static_cast<detail::raw_pointer_t<To>>(impel::raw_pointer_cast(pointer)));
}

IMPEL_NAMESPACE_END
