/// Every sort is stable, and the `_by_key` forms move each value with its key. Keys and values must not overlap.
///
/// `less` and `greater` on built-in arithmetic keys, and on tuples, pairs and zips of them, give a radix sort, as does
/// `order_by`. There -0.0 ties with +0.0. Any other comparator gives a comparison sort. Inside a kernel, a sort takes
/// O(n log^2 n) steps and no memory.
///
/// is_sorted_until gives the first element that belongs before its predecessor, or `last`.
#pragma once

#include "detail/algorithms/first_match.hpp"
#include "detail/algorithms/sorting.hpp"
#include "detail/primitives/find.hpp"
#include "detail/primitives/sort_in_place.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

struct successor {
  IMPEL_INLINE index operator()(index position) const { return position + 1; }
};

namespace generic {

template <class Policy, class Iterator, class Compare = less<iterator_value_t<Iterator>>>
IMPEL_HOST_DEVICE void stable_sort(execution_policy<Policy>& policy, Iterator first, Iterator last,
                                   Compare before = {}) {
  const auto backend = detail::backend_for(policy);
  detail::sort_views(backend, last - first, detail::lower(backend, first), discard{}, before);
}

template <class Policy, class Keys, class Values, class Compare = less<iterator_value_t<Keys>>>
IMPEL_HOST_DEVICE void stable_sort_by_key(execution_policy<Policy>& policy, Keys keys_first, Keys keys_last,
                                          Values values_first, Compare before = {}) {
  const auto backend = detail::backend_for(policy);
  detail::sort_views(backend, keys_last - keys_first, detail::lower(backend, keys_first),
                     detail::lower(backend, values_first), before);
}

template <class Policy, class Iterator, class Compare = less<iterator_value_t<Iterator>>>
IMPEL_HOST_DEVICE void sort(execution_policy<Policy>& policy, Iterator first, Iterator last, Compare before = {}) {
  generic::stable_sort(policy, first, last, before);
}

template <class Policy, class Keys, class Values, class Compare = less<iterator_value_t<Keys>>>
IMPEL_HOST_DEVICE void sort_by_key(execution_policy<Policy>& policy, Keys keys_first, Keys keys_last,
                                   Values values_first, Compare before = {}) {
  generic::stable_sort_by_key(policy, keys_first, keys_last, values_first, before);
}

template <class Policy, class Iterator, class Compare = less<iterator_value_t<Iterator>>>
IMPEL_HOST_DEVICE Iterator is_sorted_until(execution_policy<Policy>& policy, Iterator first, Iterator last,
                                           Compare before = {}) {
  const auto backend = detail::backend_for(policy);
  const index n = last - first;
  if (n < 2) return first + detail::trivial_result(backend, n);
  return first + primitives::find_first_then(backend, n - 1, detail::applied<bool>(backend, before, first + 1, first),
                                             successor{});
}

template <class Policy, class Iterator, class Compare = less<iterator_value_t<Iterator>>>
IMPEL_HOST_DEVICE bool is_sorted(execution_policy<Policy>& policy, Iterator first, Iterator last, Compare before = {}) {
  const auto backend = detail::backend_for(policy);
  const index n = last - first;
  if (n < 2) return detail::trivial_result(backend, true);
  return detail::holds_for_none(backend, n - 1, detail::applied<bool>(backend, before, first + 1, first));
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_ALGORITHM(sort)
IMPEL_DETAIL_ALGORITHM(sort_by_key)
IMPEL_DETAIL_ALGORITHM(stable_sort)
IMPEL_DETAIL_ALGORITHM(stable_sort_by_key)
IMPEL_DETAIL_ALGORITHM(is_sorted)
IMPEL_DETAIL_ALGORITHM(is_sorted_until)
IMPEL_NAMESPACE_END
