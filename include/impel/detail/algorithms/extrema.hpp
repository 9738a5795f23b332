// Implements <impel/extrema.hpp>.
//
// Each algorithm is one reduction over (value, position) pairs, with the operators of
// backends/base/known_operators.hpp. Ties keep the earlier position. max_element is min_element with the comparator's
// arguments swapped.
#pragma once

#include "../primitives/preferences.hpp"
#include "../primitives/reduce.hpp"
#include "common/algorithm.hpp"

IMPEL_NAMESPACE_BEGIN

namespace detail {

template <class Compare>
struct flipped {
  Compare before;

  template <class A, class B>
  IMPEL_INLINE bool operator()(A&& a, B&& b) const {
    return before(static_cast<B&&>(b), static_cast<A&&>(a));
  }
};

template <class Compare>
IMPEL_INLINE flipped<Compare> opposite(const Compare& before) {
  return {before};
}
IMPEL_INLINE known::greater opposite(known::less /*before*/) { return {}; }
IMPEL_INLINE known::less opposite(known::greater /*before*/) { return {}; }

/// Extracts the positions from the result of the reduction.
struct positions_of {
  IMPEL_INLINE index operator()(index position) const { return position; }
  template <class T>
  IMPEL_INLINE index operator()(const known::located<T>& found) const {
    return found.position;
  }
  template <class T>
  IMPEL_INLINE position_pair<index> operator()(const known::extremes<T>& found) const {
    return {found.least.position, found.greatest.position};
  }
};

/// Chooses between two positions of an array by their elements. The copies cost nothing for fields that go unread.
template <class T, class Compare>
struct arg_min_by_position {
  span<const T> elements;
  Compare before;

  IMPEL_INLINE index operator()(index left, index right) const {
    T first(elements(left));
    T second(elements(right));
    return before(second, first) ? right : left;
  }
};

template <class T, class Backend, class Source, class Compare>
IMPEL_HOST_DEVICE index position_of_least(const Backend& backend, index n, const Source& source,
                                          const Compare& before) {
  if (n == 0) return detail::trivial_result(backend, n);
  if constexpr (is_checking_v<Backend>) backend.check_order(n, source, before);
  if constexpr (is_stored_as_v<T, Source> && is_bytewise_v<T> && primitives::reduces_positions_v<Backend, T>) {
    const arg_min_by_position<T, Compare> choose{{source.data}, before};
    return primitives::reduce_then<index>(backend, n, indices{}, choose, positions_of{});
  } else {
    return primitives::reduce_then<known::located<T>>(backend, n,
                                                      detail::map_over(known::locate<T>{}, indices{}, source),
                                                      known::arg_min<Compare>{before}, positions_of{});
  }
}

namespace generic {

template <class Policy, class Iterator, class Compare = less<iterator_value_t<Iterator>>>
IMPEL_HOST_DEVICE Iterator min_element(execution_policy<Policy>& policy, Iterator first, Iterator last,
                                       Compare before = {}) {
  using T = iterator_value_t<Iterator>;
  const auto backend = detail::backend_for(policy);
  return first + detail::position_of_least<T>(backend, last - first, detail::lower(backend, first),
                                              detail::lower_comparator<T>(backend, before));
}

template <class Policy, class Iterator, class Compare = less<iterator_value_t<Iterator>>>
IMPEL_HOST_DEVICE Iterator max_element(execution_policy<Policy>& policy, Iterator first, Iterator last,
                                       Compare before = {}) {
  using T = iterator_value_t<Iterator>;
  const auto backend = detail::backend_for(policy);
  return first + detail::position_of_least<T>(backend, last - first, detail::lower(backend, first),
                                              detail::opposite(detail::lower_comparator<T>(backend, before)));
}

template <class Policy, class Iterator, class Compare = less<iterator_value_t<Iterator>>>
IMPEL_HOST_DEVICE pair<Iterator, Iterator> minmax_element(execution_policy<Policy>& policy, Iterator first,
                                                          Iterator last, Compare before = {}) {
  using T = iterator_value_t<Iterator>;
  const auto backend = detail::backend_for(policy);
  const index n = last - first;
  const auto source = detail::lower(backend, first);
  auto lowered = detail::lower_comparator<T>(backend, before);
  if constexpr (is_checking_v<decltype(backend)>) backend.check_order(n, source, lowered);
  const position_pair<index> found =
      n == 0 ? detail::trivial_result(backend, position_pair<index>{})
             : primitives::reduce_then<known::extremes<T>>(
                   backend, n, detail::map_over(known::locate_twice<T>{}, indices{}, source),
                   known::arg_min_max<decltype(lowered)>{lowered}, positions_of{});
  return {first + found.a, first + found.b};
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_ALGORITHM(min_element)
IMPEL_DETAIL_ALGORITHM(max_element)
IMPEL_DETAIL_ALGORITHM(minmax_element)
IMPEL_NAMESPACE_END
