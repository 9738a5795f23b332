// The pointers, resources, allocators and vectors that every system names. All are aliases, so they come with the
// system's policy at no cost, and can be used once the header that defines the underlying template is included.
#pragma once

#include "../detail/dispatch/policy.hpp"

IMPEL_NAMESPACE_BEGIN

template <class Element, class Tag, class Reference = use_default, class Derived = use_default>
class pointer;
template <class Element, class Tag>
class tagged_reference;

namespace mr {
template <class T, class Resource>
class stateless_resource_allocator;
}  // namespace mr

namespace detail {

namespace adl {
template <class Tag, memory_kind Kind>
class system_resource;

template <class T, class Allocator>
class vector_base;
}  // namespace adl

/// Dereferencing it gives a proxy, because the host may be unable to reach the memory.
template <class T, class Tag>
using system_pointer = pointer<T, Tag, tagged_reference<T, Tag>>;

/// Dereferencing it gives a plain reference: both sides reach the memory.
template <class T, class Tag>
using shared_pointer = pointer<T, Tag, std::add_lvalue_reference_t<T>>;

}  // namespace detail
IMPEL_NAMESPACE_END

#define IMPEL_DETAIL_MEMORY_KIND(prefix, kind)                                                           \
  using prefix##memory_resource = impel::detail::system_resource<tag, impel::detail::memory_kind::kind>; \
  template <class T>                                                                                     \
  using prefix##allocator = mr::stateless_resource_allocator<T, prefix##memory_resource>;                \
  template <class T, class Allocator = prefix##allocator<T>>                                             \
  using prefix##vector = impel::detail::vector_base<T, Allocator>;

/// For a namespace that has a `tag`. malloc counts elements, or bytes if T is void.
#define IMPEL_DETAIL_MEMORY_NAMES                                             \
  template <class T>                                                          \
  using pointer = impel::detail::system_pointer<T, tag>;                      \
  template <class T>                                                          \
  using universal_pointer = impel::detail::shared_pointer<T, tag>;            \
  template <class T>                                                          \
  using universal_host_pinned_pointer = universal_pointer<T>;                 \
  template <class T>                                                          \
  using reference = tagged_reference<T, tag>;                                 \
  IMPEL_DETAIL_MEMORY_KIND(, device)                                          \
  IMPEL_DETAIL_MEMORY_KIND(universal_, universal)                             \
  IMPEL_DETAIL_MEMORY_KIND(universal_host_pinned_, pinned)                    \
  template <class T = void>                                                   \
  IMPEL_HOST_DEVICE pointer<T> malloc(std::size_t n) {                        \
    tag system;                                                               \
    return pointer<T>(impel::detail::hooks::allocate_elements<T>(system, n)); \
  }                                                                           \
  template <class T, class... Rest>                                           \
  IMPEL_HOST_DEVICE void free(impel::pointer<T, tag, Rest...> block) {        \
    tag system;                                                               \
    impel::detail::hooks::release_bytes(system, block);                       \
  }
