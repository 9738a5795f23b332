/// \file
/// The dictionary order of two ranges. It stops early, though a parallel backend may test some later elements.
///
/// - Defaults: the comparator is `<`.
/// - Preconditions: none. The lengths may differ, and a prefix comes before the longer range.
/// - Aliasing: the input is only read.
/// - Scratch: a few words.
/// - Waiting: a call waits for its result, unless impel::into takes it.
///
/// ```cpp
/// impel::device_vector<int> a = {1, 2}, b = {1, 2, 0};
/// std::cout << impel::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end());  // Prints: 1
/// ```
#pragma once

#include "detail/algorithms/lexicographical_compare.hpp"

IMPEL_NAMESPACE_BEGIN

/// Returns whether the first range is less at the first difference, or is a proper prefix of the second.
template <class Policy, class InputIt1, class InputIt2, class Compare = less<>,
          class = detail::policy_call<Policy, InputIt1, InputIt2, Compare>>
IMPEL_HOST_DEVICE detail::result_t<Policy, bool>
lexicographical_compare(const detail::execution_policy_base<Policy>& policy, InputIt1 first1, InputIt1 last1,
                        InputIt2 first2, InputIt2 last2, Compare comp = {}) {
  return detail::dispatch<detail::lexicographical_compare_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::callable<Compare, 2>>(policy, first1, last1, first2, last2, comp);
}

/// Returns whether the first range is less at the first difference, or is a proper prefix of the second.
template <class InputIt1, class InputIt2, class Compare = less<>,
          class = detail::iterator_call<InputIt1, InputIt2, Compare>>
IMPEL_HOST_DEVICE bool
lexicographical_compare(InputIt1 first1, InputIt1 last1, InputIt2 first2, InputIt2 last2, Compare comp = {}) {
  return impel::lexicographical_compare(detail::system_for<InputIt1, InputIt2>(), first1, last1, first2, last2, comp);
}

IMPEL_NAMESPACE_END
