/// \file
/// `device_ptr` and `device_reference`: a pointer to device memory, and what dereferencing it gives.
#pragma once

#include "detail/memory/pointer.hpp"

IMPEL_NAMESPACE_BEGIN

template <class T>
class device_reference;

/// Does not own its memory. Host code may read and write through it, one transfer at a time.
template <class T>
class device_ptr : public pointer<T, device_system_tag, device_reference<T>, device_ptr<T>> {
  using base_pointer = impel::pointer<T, device_system_tag, device_reference<T>, device_ptr>;

 public:
  using pointer = device_ptr;

  device_ptr() = default;
  IMPEL_INLINE constexpr device_ptr(std::nullptr_t) {}
  template <class Other>
  IMPEL_INLINE constexpr explicit device_ptr(Other* address) : base_pointer(address) {}
  template <class Other, detail::require<std::is_convertible_v<Other*, T*> || std::is_void_v<Other>> = 0>
  IMPEL_INLINE constexpr device_ptr(const device_ptr<Other>& other) : base_pointer(other.get()) {}
  template <class Other, class... Rest, detail::require<std::is_convertible_v<Other*, T*>> = 0>
  IMPEL_INLINE constexpr explicit device_ptr(const impel::pointer<Other, device_system_tag, Rest...>& other)
      : base_pointer(other.get()) {}
};

template <class T>
class device_reference : public reference<T, device_ptr<T>, device_reference<T>> {
  using base = reference<T, device_ptr<T>, device_reference>;

 public:
  using base::base;
  using base::operator=;
};

template <class T>
IMPEL_INLINE void
swap(device_reference<T> left, device_reference<T> right) {
  left.swap(right);
}

template <class T>
IMPEL_INLINE constexpr device_ptr<T>
device_pointer_cast(T* address) {
  return device_ptr<T>(address);
}

template <class T>
IMPEL_INLINE constexpr device_ptr<T>
device_pointer_cast(const device_ptr<T>& address) {
  return address;
}

IMPEL_NAMESPACE_END
