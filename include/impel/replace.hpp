/// \file
/// Replacement of some elements by one value. The `_copy` forms write every position of the output, and return its end.
///
/// - Defaults: replace compares with `==`. Given a stencil, which is a second range, the predicate tests that in place
///   of the elements.
/// - Preconditions: the output of a `_copy` form is as long as the input.
/// - Aliasing: that output may start where the input does, and must not overlap it otherwise.
/// - Scratch: none.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// using impel::placeholders::_1;
/// impel::device_vector<int> v = {3, -1, 5, -2};
/// impel::replace_if(v.begin(), v.end(), _1 < 0, 0);
/// for (int x : v) std::cout << x << ' ';  // Prints: 3 0 5 0
/// ```
#pragma once

#include "detail/algorithms/replace.hpp"

IMPEL_NAMESPACE_BEGIN

/// Assigns `new_value` to each element that equals `old_value`.
template <class ForwardIt, class T, class = detail::iterator_call<ForwardIt>>
IMPEL_HOST_DEVICE void
replace(ForwardIt first, ForwardIt last, const T& old_value, const T& new_value) {
  detail::dispatch<detail::replace_algorithm, detail::output<ForwardIt>>(detail::system_for<ForwardIt>(), first, last,
                                                                         old_value, new_value);
}

/// Assigns `new_value` to each element that equals `old_value`.
template <class Policy, class ForwardIt, class T, class = detail::policy_call<Policy, ForwardIt>>
IMPEL_HOST_DEVICE void
replace(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, const T& old_value,
        const T& new_value) {
  detail::dispatch<detail::replace_algorithm, detail::output<ForwardIt>>(policy, first, last, old_value, new_value);
}

/// Assigns `new_value` to each element for which `pred` is true.
template <class ForwardIt, class Predicate, class T, class = detail::iterator_call<ForwardIt, Predicate>>
IMPEL_HOST_DEVICE void
replace_if(ForwardIt first, ForwardIt last, Predicate pred, const T& new_value) {
  detail::dispatch<detail::replace_if_algorithm, detail::output<ForwardIt>, detail::callable<Predicate, 1>>(
      detail::system_for<ForwardIt>(), first, last, pred, new_value);
}

/// Assigns `new_value` to each element for which `pred` is true.
template <class Policy, class ForwardIt, class Predicate, class T,
          class = detail::policy_call<Policy, ForwardIt, Predicate>>
IMPEL_HOST_DEVICE void
replace_if(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, Predicate pred,
           const T& new_value) {
  detail::dispatch<detail::replace_if_algorithm, detail::output<ForwardIt>, detail::callable<Predicate, 1>>(
      policy, first, last, pred, new_value);
}

/// Assigns `new_value` to element i if pred(stencil[i]) is true.
template <class ForwardIt, class StencilIt, class Predicate, class T,
          class = detail::iterator_call<ForwardIt, StencilIt, Predicate>>
IMPEL_HOST_DEVICE void
replace_if(ForwardIt first, ForwardIt last, StencilIt stencil, Predicate pred, const T& new_value) {
  detail::dispatch<detail::replace_if_algorithm, detail::output<ForwardIt>, detail::input<StencilIt>,
                   detail::callable<Predicate, 1>>(detail::system_for<ForwardIt, StencilIt>(), first, last, stencil,
                                                   pred, new_value);
}

/// Assigns `new_value` to element i if pred(stencil[i]) is true.
template <class Policy, class ForwardIt, class StencilIt, class Predicate, class T,
          class = detail::policy_call<Policy, ForwardIt, StencilIt, Predicate>>
IMPEL_HOST_DEVICE void
replace_if(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, StencilIt stencil,
           Predicate pred, const T& new_value) {
  detail::dispatch<detail::replace_if_algorithm, detail::output<ForwardIt>, detail::input<StencilIt>,
                   detail::callable<Predicate, 1>>(policy, first, last, stencil, pred, new_value);
}

/// Copies a range, with `new_value` in place of each element that equals `old_value`.
template <class InputIt, class OutputIt, class T, class = detail::iterator_call<InputIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
replace_copy(InputIt first, InputIt last, OutputIt result, const T& old_value, const T& new_value) {
  return detail::dispatch<detail::replace_copy_algorithm, detail::input<InputIt>, detail::output<OutputIt>>(
      detail::system_for<InputIt, OutputIt>(), first, last, result, old_value, new_value);
}

/// Copies a range, with `new_value` in place of each element that equals `old_value`.
template <class Policy, class InputIt, class OutputIt, class T, class = detail::policy_call<Policy, InputIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
replace_copy(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, OutputIt result,
             const T& old_value, const T& new_value) {
  return detail::dispatch<detail::replace_copy_algorithm, detail::input<InputIt>, detail::output<OutputIt>>(
      policy, first, last, result, old_value, new_value);
}

/// Copies a range, with `new_value` in place of each element for which `pred` is true.
template <class InputIt, class OutputIt, class Predicate, class T,
          class = detail::iterator_call<InputIt, OutputIt, Predicate>>
IMPEL_HOST_DEVICE OutputIt
replace_copy_if(InputIt first, InputIt last, OutputIt result, Predicate pred, const T& new_value) {
  return detail::dispatch<detail::replace_copy_if_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<Predicate, 1>>(detail::system_for<InputIt, OutputIt>(), first, last, result,
                                                          pred, new_value);
}

/// Copies a range, with `new_value` in place of each element for which `pred` is true.
template <class Policy, class InputIt, class OutputIt, class Predicate, class T,
          class = detail::policy_call<Policy, InputIt, OutputIt, Predicate>>
IMPEL_HOST_DEVICE OutputIt
replace_copy_if(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, OutputIt result,
                Predicate pred, const T& new_value) {
  return detail::dispatch<detail::replace_copy_if_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<Predicate, 1>>(policy, first, last, result, pred, new_value);
}

/// Copies a range, with `new_value` in place of element i if pred(stencil[i]) is true.
template <class InputIt, class StencilIt, class OutputIt, class Predicate, class T,
          class = detail::iterator_call<InputIt, StencilIt, OutputIt, Predicate>>
IMPEL_HOST_DEVICE OutputIt
replace_copy_if(InputIt first, InputIt last, StencilIt stencil, OutputIt result, Predicate pred, const T& new_value) {
  return detail::dispatch<detail::replace_copy_if_algorithm, detail::input<InputIt>, detail::input<StencilIt>,
                          detail::output<OutputIt>, detail::callable<Predicate, 1>>(
      detail::system_for<InputIt, StencilIt, OutputIt>(), first, last, stencil, result, pred, new_value);
}

/// Copies a range, with `new_value` in place of element i if pred(stencil[i]) is true.
template <class Policy, class InputIt, class StencilIt, class OutputIt, class Predicate, class T,
          class = detail::policy_call<Policy, InputIt, StencilIt, OutputIt, Predicate>>
IMPEL_HOST_DEVICE OutputIt
replace_copy_if(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, StencilIt stencil,
                OutputIt result, Predicate pred, const T& new_value) {
  return detail::dispatch<detail::replace_copy_if_algorithm, detail::input<InputIt>, detail::input<StencilIt>,
                          detail::output<OutputIt>, detail::callable<Predicate, 1>>(policy, first, last, stencil,
                                                                                    result, pred, new_value);
}

IMPEL_NAMESPACE_END
