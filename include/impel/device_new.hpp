/// \file
/// `device_new` and `device_delete`: arrays of objects that are constructed and destroyed on the device.
#pragma once

#include "detail/memory/elements.hpp"
#include "device_malloc.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class T, class... Value>
device_ptr<T>
construct_on_device(device_ptr<void> room, std::size_t n, const Value&... value) {
  const device_ptr<T> first(room);
  device_malloc_allocator<T> allocator;
  elements<T, device_malloc_allocator<T>>(allocator).construct(first.get(), static_cast<index>(n), value...);
  return first;
}

}  // namespace detail

/// Constructs n value-initialised objects in `room`.
template <class T>
device_ptr<T>
device_new(device_ptr<void> room, std::size_t n = 1) {
  return detail::construct_on_device<T>(room, n);
}

/// Constructs n copies of `value` in `room`.
template <class T>
device_ptr<T>
device_new(device_ptr<void> room, const T& value, std::size_t n = 1) {
  return detail::construct_on_device<T>(room, n, value);
}

/// Allocates and constructs n value-initialised objects.
template <class T>
device_ptr<T>
device_new(std::size_t n = 1) {
  const device_ptr<T> room = impel::device_malloc<T>(n);
  try {
    return detail::construct_on_device<T>(room, n);
  } catch (...) {
    impel::device_free(room);
    throw;
  }
}

/// Destroys n objects and frees their memory.
template <class T>
void
device_delete(device_ptr<T> first, std::size_t n = 1) noexcept {
  if (!first) return;
  if constexpr (!std::is_void_v<T>) {
    device_malloc_allocator<T> allocator;
    detail::elements<T, device_malloc_allocator<T>>(allocator).destroy(first.get(), static_cast<detail::index>(n));
  }
  impel::device_free(first);
}

/// device_malloc_allocator under its other name. Like every allocator, it constructs nothing in what it allocates.
template <class T>
class device_new_allocator : public device_malloc_allocator<T> {
 public:
  template <class U>
  struct rebind {
    using other = device_new_allocator<U>;
  };
  using device_malloc_allocator<T>::device_malloc_allocator;
};

IMPEL_NAMESPACE_END
