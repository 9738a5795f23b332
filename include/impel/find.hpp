/// \file
/// Linear searches. Each returns the first match, or `last`. They stop early, though a parallel backend may test some
/// elements after the match.
///
/// - Defaults: find compares with `==`.
/// - Preconditions: a predicate must give the same answer each time that it sees an element.
/// - Aliasing: the input is only read.
/// - Scratch: a few words.
/// - Waiting: a call waits for its result, unless impel::into takes it.
///
/// ```cpp
/// using impel::placeholders::_1;
/// impel::device_vector<int> v = {3, 8, 5, 8};
/// std::cout << impel::find_if(v.begin(), v.end(), _1 > 4) - v.begin();  // Prints: 1
/// ```
#pragma once

#include "detail/algorithms/find.hpp"

IMPEL_NAMESPACE_BEGIN

/// Returns the first element that equals `value`, or `last`.
template <class InputIt, class T, class = detail::iterator_call<InputIt>>
IMPEL_HOST_DEVICE InputIt
find(InputIt first, InputIt last, const T& value) {
  return detail::dispatch<detail::find_algorithm, detail::input<InputIt>>(detail::system_for<InputIt>(), first, last,
                                                                          value);
}

/// Returns the first element that equals `value`, or `last`.
template <class Policy, class InputIt, class T, class = detail::policy_call<Policy, InputIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, InputIt>
find(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, const T& value) {
  return detail::dispatch<detail::find_algorithm, detail::input<InputIt>>(policy, first, last, value);
}

/// Returns the first element for which `pred` is true, or `last`.
template <class InputIt, class Predicate, class = detail::iterator_call<InputIt, Predicate>>
IMPEL_HOST_DEVICE InputIt
find_if(InputIt first, InputIt last, Predicate pred) {
  return detail::dispatch<detail::find_if_algorithm, detail::input<InputIt>, detail::callable<Predicate, 1>>(
      detail::system_for<InputIt>(), first, last, pred);
}

/// Returns the first element for which `pred` is true, or `last`.
template <class Policy, class InputIt, class Predicate, class = detail::policy_call<Policy, InputIt, Predicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, InputIt>
find_if(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, Predicate pred) {
  return detail::dispatch<detail::find_if_algorithm, detail::input<InputIt>, detail::callable<Predicate, 1>>(
      policy, first, last, pred);
}

/// Returns the first element for which `pred` is false, or `last`.
template <class InputIt, class Predicate, class = detail::iterator_call<InputIt, Predicate>>
IMPEL_HOST_DEVICE InputIt
find_if_not(InputIt first, InputIt last, Predicate pred) {
  return detail::dispatch<detail::find_if_not_algorithm, detail::input<InputIt>, detail::callable<Predicate, 1>>(
      detail::system_for<InputIt>(), first, last, pred);
}

/// Returns the first element for which `pred` is false, or `last`.
template <class Policy, class InputIt, class Predicate, class = detail::policy_call<Policy, InputIt, Predicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, InputIt>
find_if_not(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, Predicate pred) {
  return detail::dispatch<detail::find_if_not_algorithm, detail::input<InputIt>, detail::callable<Predicate, 1>>(
      policy, first, last, pred);
}

IMPEL_NAMESPACE_END
