/// \file
/// The subset test for sorted ranges, which may hold duplicates. It costs as much as a set operation with no output.
///
/// - Defaults: the comparator is `<`.
/// - Preconditions: both ranges are sorted by the comparator.
/// - Aliasing: the input is only read.
/// - Scratch: up to 1 MiB, and a few bytes for each tile of input.
/// - Waiting: a call waits for its result, unless impel::into takes it.
///
/// ```cpp
/// impel::device_vector<int> all = {1, 2, 2, 5}, some = {2, 5};
/// std::cout << impel::includes(all.begin(), all.end(), some.begin(), some.end());  // Prints: 1
/// ```
#pragma once

#include "detail/algorithms/includes.hpp"

IMPEL_NAMESPACE_BEGIN

/// Returns whether the first range has each element of the second, and at least as often.
template <class Policy, class InputIt1, class InputIt2, class Compare = less<>,
          class = detail::policy_call<Policy, InputIt1, InputIt2, Compare>>
IMPEL_HOST_DEVICE detail::result_t<Policy, bool>
includes(const detail::execution_policy_base<Policy>& policy, InputIt1 first1, InputIt1 last1, InputIt2 first2,
         InputIt2 last2, Compare comp = {}) {
  return detail::dispatch<detail::includes_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::callable<Compare, 2>>(policy, first1, last1, first2, last2, comp);
}

/// Returns whether the first range has each element of the second, and at least as often.
template <class InputIt1, class InputIt2, class Compare = less<>,
          class = detail::iterator_call<InputIt1, InputIt2, Compare>>
IMPEL_HOST_DEVICE bool
includes(InputIt1 first1, InputIt1 last1, InputIt2 first2, InputIt2 last2, Compare comp = {}) {
  return impel::includes(detail::system_for<InputIt1, InputIt2>(), first1, last1, first2, last2, comp);
}

IMPEL_NAMESPACE_END
