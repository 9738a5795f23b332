/// \file
/// Comparison of two ranges, element by element. It stops early at a difference.
///
/// - Defaults: the predicate is `==`.
/// - Preconditions: the second range is at least as long as the first.
/// - Aliasing: the input is only read.
/// - Scratch: a few words.
/// - Waiting: a call waits for its result, unless impel::into takes it.
///
/// ```cpp
/// impel::device_vector<int> a = {1, 2, 3}, b = {1, 2, 4};
/// std::cout << impel::equal(a.begin(), a.end(), b.begin());  // Prints: 0
/// ```
#pragma once

#include "detail/algorithms/equal.hpp"

IMPEL_NAMESPACE_BEGIN

/// Returns whether the two elements are equal at every position.
template <class InputIt1, class InputIt2, class = detail::iterator_call<InputIt1, InputIt2>>
IMPEL_HOST_DEVICE bool
equal(InputIt1 first1, InputIt1 last1, InputIt2 first2) {
  return detail::dispatch<detail::equal_algorithm, detail::input<InputIt1>, detail::input<InputIt2>>(
      detail::system_for<InputIt1, InputIt2>(), first1, last1, first2);
}

/// Returns whether the two elements are equal at every position.
template <class Policy, class InputIt1, class InputIt2, class = detail::policy_call<Policy, InputIt1, InputIt2>>
IMPEL_HOST_DEVICE detail::result_t<Policy, bool>
equal(const detail::execution_policy_base<Policy>& policy, InputIt1 first1, InputIt1 last1, InputIt2 first2) {
  return detail::dispatch<detail::equal_algorithm, detail::input<InputIt1>, detail::input<InputIt2>>(policy, first1,
                                                                                                     last1, first2);
}

/// Returns whether `pred` is true of the two elements at every position.
template <class InputIt1, class InputIt2, class BinaryPredicate,
          class = detail::iterator_call<InputIt1, InputIt2, BinaryPredicate>>
IMPEL_HOST_DEVICE bool
equal(InputIt1 first1, InputIt1 last1, InputIt2 first2, BinaryPredicate pred) {
  return detail::dispatch<detail::equal_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::callable<BinaryPredicate, 2>>(detail::system_for<InputIt1, InputIt2>(), first1, last1,
                                                                first2, pred);
}

/// Returns whether `pred` is true of the two elements at every position.
template <class Policy, class InputIt1, class InputIt2, class BinaryPredicate,
          class = detail::policy_call<Policy, InputIt1, InputIt2, BinaryPredicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, bool>
equal(const detail::execution_policy_base<Policy>& policy, InputIt1 first1, InputIt1 last1, InputIt2 first2,
      BinaryPredicate pred) {
  return detail::dispatch<detail::equal_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::callable<BinaryPredicate, 2>>(policy, first1, last1, first2, pred);
}

IMPEL_NAMESPACE_END
