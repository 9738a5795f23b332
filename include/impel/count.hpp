/// \file
/// Counts of the elements that pass a test.
///
/// - Defaults: count compares with `==`.
/// - Preconditions: a predicate must give the same answer each time that it sees an element.
/// - Aliasing: the input is only read.
/// - Scratch: that of a reduction.
/// - Waiting: a call waits for its result, unless impel::into takes it.
///
/// ```cpp
/// impel::device_vector<int> dice = {6, 2, 6, 5};
/// std::cout << impel::count(dice.begin(), dice.end(), 6);  // Prints: 2
/// ```
#pragma once

#include "detail/algorithms/count.hpp"

IMPEL_NAMESPACE_BEGIN

/// Returns the number of elements that equal `value`.
template <class InputIt, class T, class = detail::iterator_call<InputIt>>
IMPEL_HOST_DEVICE iterator_difference_t<InputIt>
count(InputIt first, InputIt last, const T& value) {
  return detail::dispatch<detail::count_algorithm, detail::input<InputIt>>(detail::system_for<InputIt>(), first, last,
                                                                           value);
}

/// Returns the number of elements that equal `value`.
template <class Policy, class InputIt, class T, class = detail::policy_call<Policy, InputIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, iterator_difference_t<InputIt>>
count(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, const T& value) {
  return detail::dispatch<detail::count_algorithm, detail::input<InputIt>>(policy, first, last, value);
}

/// Returns the number of elements for which `pred` is true.
template <class InputIt, class Predicate, class = detail::iterator_call<InputIt, Predicate>>
IMPEL_HOST_DEVICE iterator_difference_t<InputIt>
count_if(InputIt first, InputIt last, Predicate pred) {
  return detail::dispatch<detail::count_if_algorithm, detail::input<InputIt>, detail::callable<Predicate, 1>>(
      detail::system_for<InputIt>(), first, last, pred);
}

/// Returns the number of elements for which `pred` is true.
template <class Policy, class InputIt, class Predicate, class = detail::policy_call<Policy, InputIt, Predicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, iterator_difference_t<InputIt>>
count_if(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, Predicate pred) {
  return detail::dispatch<detail::count_if_algorithm, detail::input<InputIt>, detail::callable<Predicate, 1>>(
      policy, first, last, pred);
}

IMPEL_NAMESPACE_END
