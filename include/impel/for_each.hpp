/// \file
/// Parallel loops. The calls happen in any order, and their results are ignored. Each returns the end of the range.
///
/// - Defaults: none.
/// - Preconditions: no call waits for another.
/// - Aliasing: the functor may change its own element. Two calls may write to the same memory only through an
///   impel::atomic_ref.
/// - Scratch: none.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// impel::device_vector<int> v = {1, 2, 3};
/// impel::for_each(v.begin(), v.end(), [] IMPEL_HOST_DEVICE(int& x) { x *= 10; });
/// for (int x : v) std::cout << x << ' ';  // Prints: 10 20 30
/// ```
#pragma once

#include "detail/algorithms/for_each.hpp"

IMPEL_NAMESPACE_BEGIN

/// Calls `f` once for each element, and returns `last`.
template <class InputIt, class Function, class = detail::iterator_call<InputIt, Function>>
IMPEL_HOST_DEVICE InputIt
for_each(InputIt first, InputIt last, Function f) {
  return detail::dispatch<detail::for_each_algorithm, detail::input<InputIt>, detail::callable<Function, 1>>(
      detail::system_for<InputIt>(), first, last, f);
}

/// Calls `f` once for each element, and returns `last`.
template <class Policy, class InputIt, class Function, class = detail::policy_call<Policy, InputIt, Function>>
IMPEL_HOST_DEVICE InputIt
for_each(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, Function f) {
  return detail::dispatch<detail::for_each_algorithm, detail::input<InputIt>, detail::callable<Function, 1>>(
      policy, first, last, f);
}

/// Calls `f` once for each of `n` elements, and returns their end. `n` may be an impel::stored_count.
template <class InputIt, class Size, class Function, class = detail::iterator_call<InputIt, Function>>
IMPEL_HOST_DEVICE InputIt
for_each_n(InputIt first, Size n, Function f) {
  return detail::dispatch<detail::for_each_n_algorithm, detail::input<InputIt>, detail::callable<Function, 1>>(
      detail::system_for<InputIt>(), first, n, f);
}

/// Calls `f` once for each of `n` elements, and returns their end. `n` may be an impel::stored_count.
template <class Policy, class InputIt, class Size, class Function,
          class = detail::policy_call<Policy, InputIt, Function>>
IMPEL_HOST_DEVICE InputIt
for_each_n(const detail::execution_policy_base<Policy>& policy, InputIt first, Size n, Function f) {
  return detail::dispatch<detail::for_each_n_algorithm, detail::input<InputIt>, detail::callable<Function, 1>>(
      policy, first, n, f);
}

IMPEL_NAMESPACE_END
