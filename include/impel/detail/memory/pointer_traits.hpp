// Traits for raw and fancy pointers.
#pragma once

#include "pointer.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Pointer>
struct pointer_traits {
  using pointer = Pointer;
  using element_type = pointee_t<Pointer>;
  using raw_pointer = element_type*;
  using reference = typename Pointer::reference;
  using difference_type = std::ptrdiff_t;
  template <class Element>
  struct rebind {
    using other = with_element_t<Pointer, Element>;
  };

  static IMPEL_INLINE raw_pointer get(Pointer address) { return address.get(); }
};

template <class T>
struct pointer_traits<T*> {
  using pointer = T*;
  using element_type = T;
  using raw_pointer = T*;
  using reference = std::add_lvalue_reference_t<T>;
  using difference_type = std::ptrdiff_t;
  template <class Element>
  struct rebind {
    using other = Element*;
  };

  static IMPEL_INLINE T* get(T* address) { return address; }
};

/// For code that uses Thrust's private header.
template <class Pointer>
struct pointer_element : type_identity<pointee_t<Pointer>> {};

}  // namespace detail
IMPEL_NAMESPACE_END
