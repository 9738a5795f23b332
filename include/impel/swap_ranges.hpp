/// Exchange of two ranges that do not overlap, with the elements' own `swap` if they have one.
#pragma once

#include "detail/algorithms/swap_ranges.hpp"

IMPEL_NAMESPACE_BEGIN

/// Swaps the elements at each position, and returns the end of the second range.
template <class ForwardIt1, class ForwardIt2, class = detail::iterator_call<ForwardIt1, ForwardIt2>>
IMPEL_HOST_DEVICE ForwardIt2 swap_ranges(ForwardIt1 first1, ForwardIt1 last1, ForwardIt2 first2) {
  return detail::dispatch<detail::swap_ranges_algorithm, detail::output<ForwardIt1>, detail::output<ForwardIt2>>(
      detail::system_for<ForwardIt1, ForwardIt2>(), first1, last1, first2);
}

/// Swaps the elements at each position, and returns the end of the second range.
template <class Policy, class ForwardIt1, class ForwardIt2, class = detail::policy_call<Policy, ForwardIt1, ForwardIt2>>
IMPEL_HOST_DEVICE ForwardIt2 swap_ranges(const detail::execution_policy_base<Policy>& policy, ForwardIt1 first1,
                                         ForwardIt1 last1, ForwardIt2 first2) {
  return detail::dispatch<detail::swap_ranges_algorithm, detail::output<ForwardIt1>, detail::output<ForwardIt2>>(
      policy, first1, last1, first2);
}

IMPEL_NAMESPACE_END
