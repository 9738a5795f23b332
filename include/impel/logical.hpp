/// \file
/// Tests of a predicate over a range. Each stops at the first element that decides the answer, though a parallel
/// backend may test some later ones.
///
/// - Defaults: for an empty range, all_of and none_of are true, and any_of is false.
/// - Preconditions: a predicate must give the same answer each time that it sees an element.
/// - Aliasing: the input is only read.
/// - Scratch: a few words.
/// - Waiting: a call waits for its result, unless impel::into takes it.
///
/// ```cpp
/// using impel::placeholders::_1;
/// impel::device_vector<float> pressure = {1.0F, -0.5F, 2.0F};
/// std::cout << impel::any_of(pressure.begin(), pressure.end(), _1 < 0);  // Prints: 1
/// ```
#pragma once

#include "detail/algorithms/logical.hpp"

IMPEL_NAMESPACE_BEGIN

/// Returns whether `pred` is true for every element. It is true for an empty range.
template <class InputIt, class Predicate, class = detail::iterator_call<InputIt, Predicate>>
IMPEL_HOST_DEVICE bool
all_of(InputIt first, InputIt last, Predicate pred) {
  return detail::dispatch<detail::all_of_algorithm, detail::input<InputIt>, detail::callable<Predicate, 1>>(
      detail::system_for<InputIt>(), first, last, pred);
}

/// Returns whether `pred` is true for every element. It is true for an empty range.
template <class Policy, class InputIt, class Predicate, class = detail::policy_call<Policy, InputIt, Predicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, bool>
all_of(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, Predicate pred) {
  return detail::dispatch<detail::all_of_algorithm, detail::input<InputIt>, detail::callable<Predicate, 1>>(
      policy, first, last, pred);
}

/// Returns whether `pred` is true for at least one element.
template <class InputIt, class Predicate, class = detail::iterator_call<InputIt, Predicate>>
IMPEL_HOST_DEVICE bool
any_of(InputIt first, InputIt last, Predicate pred) {
  return detail::dispatch<detail::any_of_algorithm, detail::input<InputIt>, detail::callable<Predicate, 1>>(
      detail::system_for<InputIt>(), first, last, pred);
}

/// Returns whether `pred` is true for at least one element.
template <class Policy, class InputIt, class Predicate, class = detail::policy_call<Policy, InputIt, Predicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, bool>
any_of(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, Predicate pred) {
  return detail::dispatch<detail::any_of_algorithm, detail::input<InputIt>, detail::callable<Predicate, 1>>(
      policy, first, last, pred);
}

/// Returns whether `pred` is false for every element.
template <class InputIt, class Predicate, class = detail::iterator_call<InputIt, Predicate>>
IMPEL_HOST_DEVICE bool
none_of(InputIt first, InputIt last, Predicate pred) {
  return detail::dispatch<detail::none_of_algorithm, detail::input<InputIt>, detail::callable<Predicate, 1>>(
      detail::system_for<InputIt>(), first, last, pred);
}

/// Returns whether `pred` is false for every element.
template <class Policy, class InputIt, class Predicate, class = detail::policy_call<Policy, InputIt, Predicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, bool>
none_of(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, Predicate pred) {
  return detail::dispatch<detail::none_of_algorithm, detail::input<InputIt>, detail::callable<Predicate, 1>>(
      policy, first, last, pred);
}

IMPEL_NAMESPACE_END
