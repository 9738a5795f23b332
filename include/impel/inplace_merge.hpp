/// \file
/// A stable merge of two adjacent sorted ranges. Inside a kernel, and for elements that are not trivially copyable, it
/// is a stable sort.
///
/// - Defaults: the order is ascending.
/// - Preconditions: both parts are sorted by the comparator.
/// - Aliasing: it works in place.
/// - Scratch: a copy of both parts, or that of the sort.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// impel::device_vector<int> v = {1, 4, 9, 2, 5};
/// impel::inplace_merge(v.begin(), v.begin() + 3, v.end());
/// for (int x : v) std::cout << x << ' ';  // Prints: 1 2 4 5 9
/// ```
#pragma once

#include "detail/algorithms/inplace_merge.hpp"

IMPEL_NAMESPACE_BEGIN

/// Merges the sorted [first, middle) and [middle, last) into one sorted range.
template <class Policy, class BidirIt, class Compare = less<iterator_value_t<BidirIt>>,
          class = detail::policy_call<Policy, BidirIt, Compare>>
IMPEL_HOST_DEVICE void
inplace_merge(const detail::execution_policy_base<Policy>& policy, BidirIt first, BidirIt middle, BidirIt last,
              Compare comp = {}) {
  detail::dispatch<detail::inplace_merge_algorithm, detail::output<BidirIt>, detail::callable<Compare, 2>>(
      policy, first, middle, last, comp);
}

/// Merges the sorted [first, middle) and [middle, last) into one sorted range.
template <class BidirIt, class Compare = less<iterator_value_t<BidirIt>>,
          class = detail::iterator_call<BidirIt, Compare>>
IMPEL_HOST_DEVICE void
inplace_merge(BidirIt first, BidirIt middle, BidirIt last, Compare comp = {}) {
  impel::inplace_merge(detail::system_for<BidirIt>(), first, middle, last, comp);
}

IMPEL_NAMESPACE_END
