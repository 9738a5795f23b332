/// \file
/// Filters that drop elements and keep the order of the rest. Each returns the end of what is left, and calls its
/// predicate once for each element. No container is resized, so erase the rest afterwards.
///
/// - Defaults: remove compares with `==`. Given a stencil, which is a second range, the predicate tests that in place
///   of the elements.
/// - Preconditions: the output of a `_copy` form has room for what is left.
/// - Aliasing: that output must not overlap the input.
/// - Scratch: that of copy_if. In place, a CPU also takes 256 KiB for each thread, and a GPU under multi_launch a copy.
/// - Waiting: a call waits for its result, unless impel::into takes it.
///
/// ```cpp
/// impel::device_vector<int> v = {3, 0, 5, 0};
/// v.erase(impel::remove(v.begin(), v.end(), 0), v.end());
/// for (int x : v) std::cout << x << ' ';  // Prints: 3 5
/// ```
#pragma once

#include "detail/algorithms/remove.hpp"

IMPEL_NAMESPACE_BEGIN

/// Removes the elements that equal `value`.
template <class ForwardIt, class T, class = detail::iterator_call<ForwardIt>>
IMPEL_HOST_DEVICE ForwardIt
remove(ForwardIt first, ForwardIt last, const T& value) {
  return detail::dispatch<detail::remove_algorithm, detail::output<ForwardIt>>(detail::system_for<ForwardIt>(), first,
                                                                               last, value);
}

/// Removes the elements that equal `value`.
template <class Policy, class ForwardIt, class T, class = detail::policy_call<Policy, ForwardIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, ForwardIt>
remove(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, const T& value) {
  return detail::dispatch<detail::remove_algorithm, detail::output<ForwardIt>>(policy, first, last, value);
}

/// Removes the elements for which `pred` is true.
template <class ForwardIt, class Predicate, class = detail::iterator_call<ForwardIt, Predicate>>
IMPEL_HOST_DEVICE ForwardIt
remove_if(ForwardIt first, ForwardIt last, Predicate pred) {
  return detail::dispatch<detail::remove_if_algorithm, detail::output<ForwardIt>, detail::callable<Predicate, 1>>(
      detail::system_for<ForwardIt>(), first, last, pred);
}

/// Removes the elements for which `pred` is true.
template <class Policy, class ForwardIt, class Predicate, class = detail::policy_call<Policy, ForwardIt, Predicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, ForwardIt>
remove_if(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, Predicate pred) {
  return detail::dispatch<detail::remove_if_algorithm, detail::output<ForwardIt>, detail::callable<Predicate, 1>>(
      policy, first, last, pred);
}

/// Removes element i if pred(stencil[i]) is true.
template <class ForwardIt, class StencilIt, class Predicate,
          class = detail::iterator_call<ForwardIt, StencilIt, Predicate>>
IMPEL_HOST_DEVICE ForwardIt
remove_if(ForwardIt first, ForwardIt last, StencilIt stencil, Predicate pred) {
  return detail::dispatch<detail::remove_if_algorithm, detail::output<ForwardIt>, detail::input<StencilIt>,
                          detail::callable<Predicate, 1>>(detail::system_for<ForwardIt, StencilIt>(), first, last,
                                                          stencil, pred);
}

/// Removes element i if pred(stencil[i]) is true.
template <class Policy, class ForwardIt, class StencilIt, class Predicate,
          class = detail::policy_call<Policy, ForwardIt, StencilIt, Predicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, ForwardIt>
remove_if(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, StencilIt stencil,
          Predicate pred) {
  return detail::dispatch<detail::remove_if_algorithm, detail::output<ForwardIt>, detail::input<StencilIt>,
                          detail::callable<Predicate, 1>>(policy, first, last, stencil, pred);
}

/// Copies the elements that do not equal `value`.
template <class InputIt, class OutputIt, class T, class = detail::iterator_call<InputIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
remove_copy(InputIt first, InputIt last, OutputIt result, const T& value) {
  return detail::dispatch<detail::remove_copy_algorithm, detail::input<InputIt>, detail::output<OutputIt>>(
      detail::system_for<InputIt, OutputIt>(), first, last, result, value);
}

/// Copies the elements that do not equal `value`.
template <class Policy, class InputIt, class OutputIt, class T, class = detail::policy_call<Policy, InputIt, OutputIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, OutputIt>
remove_copy(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, OutputIt result,
            const T& value) {
  return detail::dispatch<detail::remove_copy_algorithm, detail::input<InputIt>, detail::output<OutputIt>>(
      policy, first, last, result, value);
}

/// Copies the elements for which `pred` is false.
template <class InputIt, class OutputIt, class Predicate, class = detail::iterator_call<InputIt, OutputIt, Predicate>>
IMPEL_HOST_DEVICE OutputIt
remove_copy_if(InputIt first, InputIt last, OutputIt result, Predicate pred) {
  return detail::dispatch<detail::remove_copy_if_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<Predicate, 1>>(detail::system_for<InputIt, OutputIt>(), first, last, result,
                                                          pred);
}

/// Copies the elements for which `pred` is false.
template <class Policy, class InputIt, class OutputIt, class Predicate,
          class = detail::policy_call<Policy, InputIt, OutputIt, Predicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, OutputIt>
remove_copy_if(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, OutputIt result,
               Predicate pred) {
  return detail::dispatch<detail::remove_copy_if_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<Predicate, 1>>(policy, first, last, result, pred);
}

/// Copies element i if pred(stencil[i]) is false.
template <class InputIt, class StencilIt, class OutputIt, class Predicate,
          class = detail::iterator_call<InputIt, StencilIt, OutputIt, Predicate>>
IMPEL_HOST_DEVICE OutputIt
remove_copy_if(InputIt first, InputIt last, StencilIt stencil, OutputIt result, Predicate pred) {
  return detail::dispatch<detail::remove_copy_if_algorithm, detail::input<InputIt>, detail::input<StencilIt>,
                          detail::output<OutputIt>, detail::callable<Predicate, 1>>(
      detail::system_for<InputIt, StencilIt, OutputIt>(), first, last, stencil, result, pred);
}

/// Copies element i if pred(stencil[i]) is false.
template <class Policy, class InputIt, class StencilIt, class OutputIt, class Predicate,
          class = detail::policy_call<Policy, InputIt, StencilIt, OutputIt, Predicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, OutputIt>
remove_copy_if(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, StencilIt stencil,
               OutputIt result, Predicate pred) {
  return detail::dispatch<detail::remove_copy_if_algorithm, detail::input<InputIt>, detail::input<StencilIt>,
                          detail::output<OutputIt>, detail::callable<Predicate, 1>>(policy, first, last, stencil,
                                                                                    result, pred);
}

IMPEL_NAMESPACE_END
