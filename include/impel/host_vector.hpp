/// \file
/// `host_vector`: a std::vector in host memory.
#pragma once

#include "detail/dispatch/dispatch.hpp"
#include "detail/memory/vector_base.hpp"

IMPEL_NAMESPACE_BEGIN

/// Its iterators send algorithms to the host system. Assigning it to or from a device_vector is a transfer.
template <class T, class Allocator = std::allocator<T>>
class host_vector : public detail::vector_base<T, Allocator> {
  using base = detail::vector_base<T, Allocator>;

 public:
  using base::base;
  host_vector() = default;
  host_vector(const base& other) : base(other) {}
  host_vector(std::initializer_list<T> values) : base(values) {}

  template <class U, class Other>
  host_vector& operator=(const detail::vector_base<U, Other>& other) {
    base::operator=(other);
    return *this;
  }
  template <class U, class Other>
  host_vector& operator=(const std::vector<U, Other>& other) {
    base::operator=(other);
    return *this;
  }
  host_vector& operator=(std::initializer_list<T> values) {
    base::operator=(values);
    return *this;
  }
};

template <class T, class Allocator>
void
swap(host_vector<T, Allocator>& left, host_vector<T, Allocator>& right) {  // NOLINT(performance-noexcept-swap)
  left.swap(right);
}

IMPEL_NAMESPACE_END
