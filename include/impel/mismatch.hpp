/// \file
/// The first difference between two ranges. It stops early, though a parallel backend may test some later elements.
///
/// - Defaults: the predicate is `==`.
/// - Preconditions: the second range is at least as long as the first.
/// - Aliasing: the input is only read.
/// - Scratch: a few words.
/// - Waiting: a call waits for its result, unless impel::into takes it.
///
/// ```cpp
/// impel::device_vector<int> a = {1, 2, 3}, b = {1, 2, 4};
/// const auto [in_a, in_b] = impel::mismatch(a.begin(), a.end(), b.begin());
/// std::cout << *in_a << ' ' << *in_b;  // Prints: 3 4
/// ```
#pragma once

#include "detail/algorithms/mismatch.hpp"

IMPEL_NAMESPACE_BEGIN

/// Returns the first two elements that differ, or `last1` and its counterpart.
template <class InputIt1, class InputIt2, class = detail::iterator_call<InputIt1, InputIt2>>
IMPEL_HOST_DEVICE pair<InputIt1, InputIt2>
mismatch(InputIt1 first1, InputIt1 last1, InputIt2 first2) {
  return detail::dispatch<detail::mismatch_algorithm, detail::input<InputIt1>, detail::input<InputIt2>>(
      detail::system_for<InputIt1, InputIt2>(), first1, last1, first2);
}

/// Returns the first two elements that differ, or `last1` and its counterpart.
template <class Policy, class InputIt1, class InputIt2, class = detail::policy_call<Policy, InputIt1, InputIt2>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<InputIt1, InputIt2>>
mismatch(const detail::execution_policy_base<Policy>& policy, InputIt1 first1, InputIt1 last1, InputIt2 first2) {
  return detail::dispatch<detail::mismatch_algorithm, detail::input<InputIt1>, detail::input<InputIt2>>(policy, first1,
                                                                                                        last1, first2);
}

/// Returns the first two elements for which `pred` is false, or `last1` and its counterpart.
template <class InputIt1, class InputIt2, class BinaryPredicate,
          class = detail::iterator_call<InputIt1, InputIt2, BinaryPredicate>>
IMPEL_HOST_DEVICE pair<InputIt1, InputIt2>
mismatch(InputIt1 first1, InputIt1 last1, InputIt2 first2, BinaryPredicate pred) {
  return detail::dispatch<detail::mismatch_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::callable<BinaryPredicate, 2>>(detail::system_for<InputIt1, InputIt2>(), first1, last1,
                                                                first2, pred);
}

/// Returns the first two elements for which `pred` is false, or `last1` and its counterpart.
template <class Policy, class InputIt1, class InputIt2, class BinaryPredicate,
          class = detail::policy_call<Policy, InputIt1, InputIt2, BinaryPredicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<InputIt1, InputIt2>>
mismatch(const detail::execution_policy_base<Policy>& policy, InputIt1 first1, InputIt1 last1, InputIt2 first2,
         BinaryPredicate pred) {
  return detail::dispatch<detail::mismatch_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::callable<BinaryPredicate, 2>>(policy, first1, last1, first2, pred);
}

IMPEL_NAMESPACE_END
