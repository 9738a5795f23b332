/// \file
/// `zip_iterator`: several ranges, walked together as one range of tuples.
///
/// ```cpp
/// impel::device_vector<int> cell = {2, 1}, x = {20, 10}, y = {200, 100};
/// impel::sort_by_key(cell.begin(), cell.end(), impel::make_zip_iterator(x.begin(), y.begin()));
/// std::cout << x[0] << ' ' << y[0];  // Prints: 10 100
/// ```
#pragma once

#include "../advance.hpp"
#include "../compat/padded_references.hpp"
#include "../detail/dispatch/select_system.hpp"
#include "../detail/views/lower.hpp"
#include "../tuple.hpp"
#include "detail/tuple_of_iterator_references.hpp"
#include "iterator_facade.hpp"

IMPEL_NAMESPACE_BEGIN

template <class IteratorTuple>
class zip_iterator;

namespace detail {

template <class Traversal, class... Rest>
struct weakest_traversal {
  using type = Traversal;
};
template <class A, class B, class... Rest>
struct weakest_traversal<A, B, Rest...>
    : weakest_traversal<std::conditional_t<std::is_base_of_v<A, B>, A, B>, Rest...> {};

namespace adl {
struct no_value {};
}  // namespace adl

/// An output iterator of the standard library has no value type, and is its own reference.
template <class Iterator>
using column_value_t =
    std::conditional_t<std::is_void_v<iterator_value_t<Iterator>>, adl::no_value, iterator_value_t<Iterator>>;
template <class Iterator>
using column_reference_t =
    std::conditional_t<std::is_void_v<iterator_reference_t<Iterator>>, Iterator, iterator_reference_t<Iterator>>;

/// Expands a zip's tuple of iterators into a parameter pack, for the types and operations that need one.
template <class IteratorTuple, class Positions = std::make_index_sequence<tuple_size<IteratorTuple>::value>>
struct zip_columns;
template <class IteratorTuple, std::size_t... Positions>
struct zip_columns<IteratorTuple, std::index_sequence<Positions...>> {
  template <std::size_t Position>
  using column = typename tuple_element<Position, IteratorTuple>::type;

  using value = tuple<column_value_t<column<Positions>>...>;
  using reference = tuple_of_iterator_references<column_reference_t<column<Positions>>...>;
  using facade =
      iterator_facade<zip_iterator<IteratorTuple>, value, minimum_system_t<iterator_system_t<column<Positions>>...>,
                      typename weakest_traversal<iterator_traversal_t<column<Positions>>...>::type, reference,
                      std::conditional_t<std::is_void_v<iterator_difference_t<column<0>>>, std::ptrdiff_t,
                                         iterator_difference_t<column<0>>>>;

  static IMPEL_INLINE reference dereference(IteratorTuple columns) {
    return reference(*detail::field<Positions>(columns)...);
  }
  static IMPEL_INLINE void increment(IteratorTuple& columns) {
    (static_cast<void>(++detail::field<Positions>(columns)), ...);
  }
  static IMPEL_INLINE void decrement(IteratorTuple& columns) {
    (static_cast<void>(--detail::field<Positions>(columns)), ...);
  }
  template <class Distance>
  static IMPEL_INLINE void advance(IteratorTuple& columns, Distance steps) {
    (impel::advance(detail::field<Positions>(columns), steps), ...);
  }

  template <class Backend>
  static IMPEL_INLINE auto lower(const Backend& backend, const IteratorTuple& columns) {
    using lowered_reference = tuple_of_iterator_references<element_t<lowered_part_t<Backend, column<Positions>>>...>;
    return zipped<value, lowered_reference, lowered_part_t<Backend, column<Positions>>...>{
        {{detail::lower_part(backend, detail::field<Positions>(columns))}...}};
  }
};

}  // namespace detail

/// Two zips are compared, and their distance measured, by their first columns.
template <class IteratorTuple>
class zip_iterator : public detail::zip_columns<IteratorTuple>::facade {
  using columns = detail::zip_columns<IteratorTuple>;

 public:
  using iterator_tuple = IteratorTuple;
  using difference_type = typename columns::facade::difference_type;

  zip_iterator() = default;
  IMPEL_INLINE zip_iterator(IteratorTuple iterators) : iterators_(iterators) {}
  template <class A, class B, class... Rest, detail::require<std::is_constructible_v<IteratorTuple, A, B, Rest...>> = 0>
  IMPEL_INLINE zip_iterator(A first, B second, Rest... rest) : iterators_(first, second, rest...) {}
  template <class Other, detail::require<std::is_convertible_v<Other, IteratorTuple>> = 0>
  IMPEL_INLINE zip_iterator(const zip_iterator<Other>& other) : iterators_(other.get_iterator_tuple()) {}

  IMPEL_INLINE const IteratorTuple& get_iterator_tuple() const { return iterators_; }

 private:
  friend class iterator_core_access;

  IMPEL_INLINE typename columns::reference dereference() const { return columns::dereference(iterators_); }
  IMPEL_INLINE void increment() { columns::increment(iterators_); }
  IMPEL_INLINE void decrement() { columns::decrement(iterators_); }
  IMPEL_INLINE void advance(difference_type steps) { columns::advance(iterators_, steps); }
  template <class Other>
  IMPEL_INLINE bool equal(const zip_iterator<Other>& other) const {
    return detail::field<0>(iterators_) == detail::field<0>(other.get_iterator_tuple());
  }
  template <class Other>
  IMPEL_INLINE difference_type distance_to(const zip_iterator<Other>& other) const {
    return detail::field<0>(other.get_iterator_tuple()) - detail::field<0>(iterators_);
  }

  IteratorTuple iterators_;
};

template <class A, class B, class... Rest>
zip_iterator(A, B, Rest...) -> zip_iterator<tuple<A, B, Rest...>>;

template <class... Iterators>
IMPEL_INLINE zip_iterator<tuple<Iterators...>>
make_zip_iterator(tuple<Iterators...> iterators) {
  return zip_iterator<tuple<Iterators...>>(iterators);
}

template <class... Iterators>
IMPEL_INLINE zip_iterator<tuple<Iterators...>>
make_zip_iterator(Iterators... iterators) {
  return zip_iterator<tuple<Iterators...>>(tuple<Iterators...>(iterators...));
}

template <class IteratorTuple>
struct detail::lowering<zip_iterator<IteratorTuple>> {
  template <class Backend>
  static IMPEL_INLINE auto apply(const Backend& backend, const zip_iterator<IteratorTuple>& iterator) {
    return zip_columns<IteratorTuple>::lower(backend, iterator.get_iterator_tuple());
  }
};

IMPEL_NAMESPACE_END
