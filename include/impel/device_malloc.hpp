/// \file
/// `device_malloc` and `device_free`: raw device memory, and the allocator that is made of them.
#pragma once

#include <cstdint>

#include "device_ptr.hpp"
#include "memory.hpp"

IMPEL_NAMESPACE_BEGIN

/// Allocates n elements, or n bytes if T is void.
template <class T = void>
device_ptr<T>
device_malloc(std::size_t n) {
  return device_ptr<T>(impel::malloc<T>(device_system_tag(), n).get());
}

inline void
device_free(device_ptr<void> block) noexcept {
  impel::free(device_system_tag(), block);
}

/// The usual base for a device allocator of one's own.
template <class T>
class device_malloc_allocator {
 public:
  using value_type = T;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = device_ptr<T>;
  using const_pointer = device_ptr<const T>;
  using reference = device_reference<T>;
  using const_reference = device_reference<const T>;
  template <class U>
  struct rebind {
    using other = device_malloc_allocator<U>;
  };

  // Not defaulted, so that a const one, and one of a derived class, needs no initialiser.
  IMPEL_HOST_DEVICE device_malloc_allocator() {}  // NOLINT(modernize-use-equals-default)
  template <class U>
  IMPEL_HOST_DEVICE device_malloc_allocator(const device_malloc_allocator<U>& /*other*/) {}

  pointer allocate(size_type n, const_pointer /*hint*/ = nullptr) { return impel::device_malloc<T>(n); }
  void deallocate(pointer block, size_type /*n*/) noexcept { impel::device_free(block); }

  IMPEL_HOST_DEVICE pointer address(reference element) const { return &element; }
  IMPEL_HOST_DEVICE const_pointer address(const_reference element) const { return &element; }
  size_type max_size() const { return SIZE_MAX / sizeof(T); }

  IMPEL_HOST_DEVICE bool operator==(const device_malloc_allocator& /*other*/) const { return true; }
  IMPEL_HOST_DEVICE bool operator!=(const device_malloc_allocator& /*other*/) const { return false; }
};

IMPEL_NAMESPACE_END
