/// \file
/// `device_vector`: a std::vector in device memory.
///
/// ```cpp
/// const std::vector<int> on_host = {1, 2, 3};
/// impel::device_vector<int> v = on_host;
/// v.push_back(4);
/// std::vector<int> back(v.size());
/// impel::copy(v.begin(), v.end(), back.begin());
/// std::cout << v[0] << ' ' << back[3];  // Prints: 1 4
/// ```
#pragma once

#include "detail/dispatch/dispatch.hpp"
#include "detail/memory/vector_base.hpp"
#include "device_allocator.hpp"

IMPEL_NAMESPACE_BEGIN

/// A std::vector in device memory. Its iterators send algorithms to the device. On a GPU, each access to one element
/// from the host is a transfer.
///
/// It has std::vector's constructors: from a size, a size and a value, a pair of iterators, or a list. It can also be
/// made from a host_vector or a std::vector. `device_vector<float> v(n, impel::no_init)` leaves the elements unset.
template <class T, class Allocator = device_allocator<T>>
class device_vector : public detail::vector_base<T, Allocator> {
  using base = detail::vector_base<T, Allocator>;

 public:
  using base::base;
  device_vector() = default;
  device_vector(const base& other) : base(other) {}
  device_vector(std::initializer_list<T> values) : base(values) {}

  template <class U, class Other>
  device_vector& operator=(const detail::vector_base<U, Other>& other) {
    base::operator=(other);
    return *this;
  }
  template <class U, class Other>
  device_vector& operator=(const std::vector<U, Other>& other) {
    base::operator=(other);
    return *this;
  }
  device_vector& operator=(std::initializer_list<T> values) {
    base::operator=(values);
    return *this;
  }
};

template <class T, class Allocator>
void
swap(device_vector<T, Allocator>& left, device_vector<T, Allocator>& right) {  // NOLINT(performance-noexcept-swap)
  left.swap(right);
}

IMPEL_NAMESPACE_END
