/// \file
/// Exchange of two ranges, with the elements' own `swap` if they have one. It returns the end of the second range.
///
/// - Defaults: none.
/// - Preconditions: the second range is at least as long as the first.
/// - Aliasing: the ranges must not overlap.
/// - Scratch: none.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// impel::device_vector<int> v = {1, 2, 3, 4};
/// impel::swap_ranges(v.begin(), v.begin() + 2, v.begin() + 2);
/// for (int x : v) std::cout << x << ' ';  // Prints: 3 4 1 2
/// ```
#pragma once

#include "detail/algorithms/swap_ranges.hpp"

IMPEL_NAMESPACE_BEGIN

/// Swaps the elements at each position, and returns the end of the second range.
template <class ForwardIt1, class ForwardIt2, class = detail::iterator_call<ForwardIt1, ForwardIt2>>
IMPEL_HOST_DEVICE ForwardIt2
swap_ranges(ForwardIt1 first1, ForwardIt1 last1, ForwardIt2 first2) {
  return detail::dispatch<detail::swap_ranges_algorithm, detail::output<ForwardIt1>, detail::output<ForwardIt2>>(
      detail::system_for<ForwardIt1, ForwardIt2>(), first1, last1, first2);
}

/// Swaps the elements at each position, and returns the end of the second range.
template <class Policy, class ForwardIt1, class ForwardIt2, class = detail::policy_call<Policy, ForwardIt1, ForwardIt2>>
IMPEL_HOST_DEVICE ForwardIt2
swap_ranges(const detail::execution_policy_base<Policy>& policy, ForwardIt1 first1, ForwardIt1 last1,
            ForwardIt2 first2) {
  return detail::dispatch<detail::swap_ranges_algorithm, detail::output<ForwardIt1>, detail::output<ForwardIt2>>(
      policy, first1, last1, first2);
}

IMPEL_NAMESPACE_END
