/// \file
/// Reversal of a range, in place or into another. To read a range backwards without moving it, use
/// <impel/iterator/reverse_iterator.hpp>.
///
/// - Defaults: none.
/// - Preconditions: the output of reverse_copy is as long as the input.
/// - Aliasing: that output must not overlap the input.
/// - Scratch: none.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// impel::device_vector<int> v = {1, 2, 3};
/// impel::reverse(v.begin(), v.end());
/// for (int x : v) std::cout << x << ' ';  // Prints: 3 2 1
/// ```
#pragma once

#include "detail/algorithms/reverse.hpp"
#include "swap_ranges.hpp"

IMPEL_NAMESPACE_BEGIN

/// Reverses the order of the elements.
template <class BidirIt, class = detail::iterator_call<BidirIt>>
IMPEL_HOST_DEVICE void
reverse(BidirIt first, BidirIt last) {
  detail::dispatch<detail::reverse_algorithm, detail::output<BidirIt>>(detail::system_for<BidirIt>(), first, last);
}

/// Reverses the order of the elements.
template <class Policy, class BidirIt, class = detail::policy_call<Policy, BidirIt>>
IMPEL_HOST_DEVICE void
reverse(const detail::execution_policy_base<Policy>& policy, BidirIt first, BidirIt last) {
  detail::dispatch<detail::reverse_algorithm, detail::output<BidirIt>>(policy, first, last);
}

/// Writes the elements in reverse order to an output that does not overlap them, and returns its end.
template <class BidirIt, class OutputIt, class = detail::iterator_call<BidirIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
reverse_copy(BidirIt first, BidirIt last, OutputIt result) {
  return detail::dispatch<detail::reverse_copy_algorithm, detail::input<BidirIt>, detail::output<OutputIt>>(
      detail::system_for<BidirIt, OutputIt>(), first, last, result);
}

/// Writes the elements in reverse order to an output that does not overlap them, and returns its end.
template <class Policy, class BidirIt, class OutputIt, class = detail::policy_call<Policy, BidirIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
reverse_copy(const detail::execution_policy_base<Policy>& policy, BidirIt first, BidirIt last, OutputIt result) {
  return detail::dispatch<detail::reverse_copy_algorithm, detail::input<BidirIt>, detail::output<OutputIt>>(
      policy, first, last, result);
}

IMPEL_NAMESPACE_END
