/// Parallel loops. The calls happen in any order, and their results are ignored.
#pragma once

#include "detail/algorithms/for_each.hpp"

IMPEL_NAMESPACE_BEGIN

/// Calls `f` once for each element, and returns `last`.
template <class InputIt, class Function, class = detail::iterator_call<InputIt, Function>>
IMPEL_HOST_DEVICE InputIt for_each(InputIt first, InputIt last, Function f) {
  return detail::dispatch<detail::for_each_algorithm, detail::input<InputIt>, detail::callable<Function, 1>>(
      detail::system_for<InputIt>(), first, last, f);
}

/// Calls `f` once for each element, and returns `last`.
template <class Policy, class InputIt, class Function, class = detail::policy_call<Policy, InputIt, Function>>
IMPEL_HOST_DEVICE InputIt for_each(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last,
                                   Function f) {
  return detail::dispatch<detail::for_each_algorithm, detail::input<InputIt>, detail::callable<Function, 1>>(
      policy, first, last, f);
}

/// Calls `f` once for each of `n` elements, and returns their end. `n` may be an impel::stored_count.
template <class InputIt, class Size, class Function, class = detail::iterator_call<InputIt, Function>>
IMPEL_HOST_DEVICE InputIt for_each_n(InputIt first, Size n, Function f) {
  return detail::dispatch<detail::for_each_n_algorithm, detail::input<InputIt>, detail::callable<Function, 1>>(
      detail::system_for<InputIt>(), first, n, f);
}

/// Calls `f` once for each of `n` elements, and returns their end. `n` may be an impel::stored_count.
template <class Policy, class InputIt, class Size, class Function,
          class = detail::policy_call<Policy, InputIt, Function>>
IMPEL_HOST_DEVICE InputIt for_each_n(const detail::execution_policy_base<Policy>& policy, InputIt first, Size n,
                                     Function f) {
  return detail::dispatch<detail::for_each_n_algorithm, detail::input<InputIt>, detail::callable<Function, 1>>(
      policy, first, n, f);
}

IMPEL_NAMESPACE_END
