// A vector's iterator: its pointer, as a type of its own.
#pragma once

#include "../../type_traits/is_contiguous_iterator.hpp"
#include "../iterator_adaptor.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Pointer>
class normal_iterator : public iterator_adaptor<normal_iterator<Pointer>, Pointer> {
  using adaptor = iterator_adaptor<normal_iterator, Pointer>;

 public:
  using pointer = Pointer;

  IMPEL_INLINE normal_iterator() : adaptor(Pointer()) {}
  IMPEL_INLINE normal_iterator(Pointer position) : adaptor(position) {}
  template <class Other, require<std::is_convertible_v<Other, Pointer>> = 0>
  IMPEL_INLINE normal_iterator(const normal_iterator<Other>& other) : adaptor(other.base()) {}

  IMPEL_INLINE Pointer operator->() const { return this->base(); }
};

template <class Pointer>
IMPEL_INLINE normal_iterator<Pointer> make_normal_iterator(Pointer position) {
  return position;
}

}  // namespace detail

template <class Pointer>
struct proclaim_contiguous_iterator<detail::normal_iterator<Pointer>> : std::true_type {};

IMPEL_NAMESPACE_END
