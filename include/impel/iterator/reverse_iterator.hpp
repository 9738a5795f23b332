/// \file
/// `reverse_iterator`: a range, last element first.
#pragma once

#include "../detail/views/lower.hpp"
#include "iterator_adaptor.hpp"

IMPEL_NAMESPACE_BEGIN

template <class Iterator>
class reverse_iterator : public iterator_adaptor<reverse_iterator<Iterator>, Iterator> {
  using adaptor = iterator_adaptor<reverse_iterator, Iterator>;

 public:
  using iterator_type = Iterator;

  reverse_iterator() = default;
  /// The first element is the one before `end`.
  IMPEL_INLINE explicit reverse_iterator(Iterator end) : adaptor(end) {}
  template <class Other, detail::require<std::is_convertible_v<Other, Iterator>> = 0>
  IMPEL_INLINE reverse_iterator(const reverse_iterator<Other>& other) : adaptor(other.base()) {}

 private:
  friend class iterator_core_access;

  IMPEL_INLINE typename adaptor::reference dereference() const {
    Iterator before = this->base();
    return *--before;
  }
  IMPEL_INLINE void increment() { --this->base_reference(); }
  IMPEL_INLINE void decrement() { ++this->base_reference(); }
  IMPEL_INLINE void advance(typename adaptor::difference_type steps) { this->base_reference() += -steps; }
  template <class Other>
  IMPEL_INLINE typename adaptor::difference_type distance_to(const reverse_iterator<Other>& other) const {
    return this->base() - other.base();
  }
};

template <class Iterator>
IMPEL_INLINE reverse_iterator<Iterator>
make_reverse_iterator(Iterator end) {
  return reverse_iterator<Iterator>(end);
}

template <class Iterator>
struct detail::lowering<reverse_iterator<Iterator>> : reverse_lowering<Iterator> {};

IMPEL_NAMESPACE_END
