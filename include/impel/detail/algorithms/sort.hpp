// Implements <impel/sort.hpp>.
#pragma once

#include "../primitives/find.hpp"
#include "../primitives/sort_in_place.hpp"
#include "common/first_match.hpp"
#include "common/sorting.hpp"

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

IMPEL_DETAIL_ALGORITHM_AS(sort, stable_sort)
IMPEL_DETAIL_ALGORITHM_AS(sort_by_key, stable_sort_by_key)
IMPEL_DETAIL_ALGORITHM(stable_sort)
IMPEL_DETAIL_ALGORITHM(stable_sort_by_key)
IMPEL_DETAIL_ALGORITHM(is_sorted)
IMPEL_DETAIL_ALGORITHM(is_sorted_until)
IMPEL_NAMESPACE_END
