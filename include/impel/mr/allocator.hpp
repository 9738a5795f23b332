/// \file
/// Allocators that take their memory from a memory resource.
#pragma once

#include <cstdint>

#include "../detail/memory/pointer_traits.hpp"
#include "memory_resource.hpp"

IMPEL_NAMESPACE_BEGIN
namespace mr {

/// Refers to a resource, which must outlive it.
template <class T, class Resource>
class allocator : validator<Resource> {
 public:
  using value_type = T;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using void_pointer = typename Resource::pointer;
  using pointer = impel::detail::with_element_t<void_pointer, T>;
  using const_pointer = impel::detail::with_element_t<void_pointer, const T>;
  using reference = typename impel::detail::pointer_traits<pointer>::reference;
  using const_reference = typename impel::detail::pointer_traits<const_pointer>::reference;
  using propagate_on_container_copy_assignment = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;
  template <class U>
  struct rebind {
    using other = allocator<U, Resource>;
  };

  IMPEL_HOST_DEVICE allocator(Resource* resource) : resource_(resource) {}
  template <class U>
  IMPEL_HOST_DEVICE allocator(const allocator<U, Resource>& other) : resource_(other.resource()) {}

  [[nodiscard]] pointer allocate(size_type n) {
    if (n > max_size()) throw std::bad_array_new_length();
    return impel::static_pointer_cast<pointer>(resource_->do_allocate(n * sizeof(T), alignof(T)));
  }
  void deallocate(pointer block, size_type n) noexcept {
    resource_->do_deallocate(impel::static_pointer_cast<void_pointer>(block), n * sizeof(T), alignof(T));
  }

  IMPEL_HOST_DEVICE size_type max_size() const { return SIZE_MAX / sizeof(T); }
  IMPEL_HOST_DEVICE Resource* resource() const { return resource_; }

 private:
  Resource* resource_;
};

template <class T, class U, class Resource>
bool
operator==(const allocator<T, Resource>& left, const allocator<U, Resource>& right) noexcept {
  return *left.resource() == *right.resource();
}
template <class T, class U, class Resource>
bool
operator!=(const allocator<T, Resource>& left, const allocator<U, Resource>& right) noexcept {
  return !(left == right);
}

template <class T, class Pointer>
using polymorphic_allocator = allocator<T, polymorphic_adaptor_resource<Pointer>>;

/// Uses get_global_resource<Resource>().
template <class T, class Resource>
class stateless_resource_allocator : public allocator<T, Resource> {
 public:
  template <class U>
  struct rebind {
    using other = stateless_resource_allocator<U, Resource>;
  };

  // Derived allocators often mark their constructors __host__ __device__, so this one must be too.
  IMPEL_HOST_DEVICE stateless_resource_allocator() : allocator<T, Resource>(global()) {}
  template <class U>
  IMPEL_HOST_DEVICE stateless_resource_allocator(const stateless_resource_allocator<U, Resource>& other)
      : allocator<T, Resource>(other) {}

 private:
  static IMPEL_HOST_DEVICE Resource* global() {
    IMPEL_DETAIL_RETURN_BY_SIDE(static_cast<Resource*>(nullptr), mr::get_global_resource<Resource>());
  }
};

}  // namespace mr
IMPEL_NAMESPACE_END
