/// \file
/// `permutation_iterator`: elements[indices[0]], elements[indices[1]], ... for reading or writing.
///
/// ```cpp
/// impel::device_vector<int> prices = {10, 20, 30}, basket = {2, 2, 0};
/// const auto first = impel::make_permutation_iterator(prices.begin(), basket.begin());
/// std::cout << impel::reduce(first, first + 3);  // Prints: 70
/// ```
#pragma once

#include "../detail/dispatch/select_system.hpp"
#include "../detail/views/lower.hpp"
#include "iterator_adaptor.hpp"

IMPEL_NAMESPACE_BEGIN

template <class Elements, class Indices>
class permutation_iterator
    : public iterator_adaptor<permutation_iterator<Elements, Indices>, Indices, iterator_value_t<Elements>,
                              detail::minimum_system_t<iterator_system_t<Elements>, iterator_system_t<Indices>>,
                              use_default, iterator_reference_t<Elements>> {
  using adaptor = typename permutation_iterator::iterator_adaptor;

 public:
  permutation_iterator() = default;
  IMPEL_INLINE explicit permutation_iterator(Elements elements, Indices indices)
      : adaptor(indices), elements_(elements) {}
  template <class OtherElements, class OtherIndices,
            detail::require<std::is_convertible_v<OtherElements, Elements> &&
                            std::is_convertible_v<OtherIndices, Indices>> = 0>
  IMPEL_INLINE permutation_iterator(const permutation_iterator<OtherElements, OtherIndices>& other)
      : adaptor(other.base()), elements_(other.elements_) {}

 private:
  friend class iterator_core_access;
  friend struct detail::lowering<permutation_iterator>;
  template <class, class>
  friend class permutation_iterator;

  IMPEL_INLINE iterator_reference_t<Elements> dereference() const {
    const iterator_value_t<Indices> position = *this->base();
    return *(elements_ + static_cast<iterator_difference_t<Elements>>(position));
  }

  Elements elements_;
};

template <class Elements, class Indices>
IMPEL_INLINE permutation_iterator<Elements, Indices>
make_permutation_iterator(Elements elements, Indices indices) {
  return permutation_iterator<Elements, Indices>(elements, indices);
}

template <class Elements, class Indices>
struct detail::lowering<permutation_iterator<Elements, Indices>> {
  template <class Backend>
  static
      IMPEL_INLINE permuted<iterator_value_t<Elements>, lowered_part_t<Backend, Elements>, lowered_t<Backend, Indices>>
      apply(const Backend& backend, const permutation_iterator<Elements, Indices>& iterator) {
    IMPEL_DETAIL_DEVICE_CHECK(device_check::applies_to_v<Backend>, positions<lowered_t<Backend, Indices>>);
    return {detail::lower_part(backend, iterator.elements_), detail::lower(backend, iterator.base())};
  }
};

IMPEL_NAMESPACE_END
