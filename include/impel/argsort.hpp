/// \file
/// The permutation that sorts a range, which is left as it is. Element result[0] of the range is the first in a stable
/// sort by `comp`, and so on, so `gather` with these positions gives the sorted range. The comparators that give a
/// radix sort in <impel/sort.hpp> give one here too.
///
/// - Defaults: the order is ascending.
/// - Preconditions: the output is a mutable range of any integer type. One too narrow for the positions is
///   std::length_error.
/// - Aliasing: the output must not overlap the input.
/// - Scratch: a copy of the keys, and that of a sort of them with their positions.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// impel::device_vector<float> depth = {0.7F, 0.1F, 0.4F};
/// impel::device_vector<int> order(3);
/// impel::argsort(depth.begin(), depth.end(), order.begin());
/// for (int i : order) std::cout << i << ' ';  // Prints: 1 2 0
/// ```
#pragma once

#include "detail/algorithms/sort_copy.hpp"

IMPEL_NAMESPACE_BEGIN

/// Writes the positions of the elements in their sorted order, and returns the end of the output.
template <class Policy, class InputIt, class IndexIt, class Compare = less<iterator_value_t<InputIt>>,
          class = detail::policy_call<Policy, InputIt, IndexIt, Compare>>
IndexIt
argsort(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, IndexIt result,
        Compare comp = {}) {
  return detail::dispatch_from_host<detail::argsort_algorithm, detail::input<InputIt>, detail::output<IndexIt>,
                                    detail::callable<Compare, 2>>(policy, first, last, result, comp);
}

/// Writes the positions of the elements in their sorted order, and returns the end of the output.
template <class InputIt, class IndexIt, class Compare = less<iterator_value_t<InputIt>>,
          class = detail::iterator_call<InputIt, IndexIt, Compare>>
IndexIt
argsort(InputIt first, InputIt last, IndexIt result, Compare comp = {}) {
  return impel::argsort(detail::system_for<InputIt, IndexIt>(), first, last, result, comp);
}

IMPEL_NAMESPACE_END
