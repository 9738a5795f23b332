/// \file
/// Copies of a range, or of some of its elements. Each returns the end of the output. copy and copy_n may copy between
/// the host and a device. copy_if keeps the order of the elements, and calls the predicate once for each.
///
/// - Defaults: copy_if tests the elements themselves. Given a stencil, which is a second range, it tests that instead.
/// - Preconditions: the output has room for all that is copied.
/// - Aliasing: the output must not overlap the input.
/// - Scratch: a copy within one system takes none. copy_if takes up to 1 MiB, and a few bytes for each tile of input.
/// - Waiting: a copy within a device can be queued, unless its file is built without a device compiler. copy_if waits
///   for its result, unless impel::into takes it.
///
/// ```cpp
/// using impel::placeholders::_1;
/// impel::device_vector<int> all = {4, -1, 7, -3}, positive(4);
/// positive.erase(impel::copy_if(all.begin(), all.end(), positive.begin(), _1 > 0), positive.end());
/// for (int x : positive) std::cout << x << ' ';  // Prints: 4 7
/// ```
#pragma once

#include "detail/algorithms/copy.hpp"

IMPEL_NAMESPACE_BEGIN

/// Assigns each element to its place in the output.
template <class InputIt, class OutputIt, class = detail::iterator_call<InputIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
copy(InputIt first, InputIt last, OutputIt result) {
  return detail::dispatch<detail::copy_algorithm, detail::input<InputIt>, detail::output<OutputIt>>(
      detail::system_for<InputIt, OutputIt>(), first, last, result);
}

/// Assigns each element to its place in the output.
template <class Policy, class InputIt, class OutputIt, class = detail::policy_call<Policy, InputIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
copy(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, OutputIt result) {
  return detail::dispatch<detail::copy_algorithm, detail::input<InputIt>, detail::output<OutputIt>>(policy, first, last,
                                                                                                    result);
}

/// Assigns each of `n` elements to its place in the output.
template <class InputIt, class Size, class OutputIt, class = detail::iterator_call<InputIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
copy_n(InputIt first, Size n, OutputIt result) {
  return detail::dispatch<detail::copy_n_algorithm, detail::input<InputIt>, detail::output<OutputIt>>(
      detail::system_for<InputIt, OutputIt>(), first, n, result);
}

/// Assigns each of `n` elements to its place in the output.
template <class Policy, class InputIt, class Size, class OutputIt,
          class = detail::policy_call<Policy, InputIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
copy_n(const detail::execution_policy_base<Policy>& policy, InputIt first, Size n, OutputIt result) {
  return detail::dispatch<detail::copy_n_algorithm, detail::input<InputIt>, detail::output<OutputIt>>(policy, first, n,
                                                                                                      result);
}

/// Copies the elements for which `pred` is true.
template <class InputIt, class OutputIt, class Predicate, class = detail::iterator_call<InputIt, OutputIt, Predicate>>
IMPEL_HOST_DEVICE OutputIt
copy_if(InputIt first, InputIt last, OutputIt result, Predicate pred) {
  return detail::dispatch<detail::copy_if_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<Predicate, 1>>(detail::system_for<InputIt, OutputIt>(), first, last, result,
                                                          pred);
}

/// Copies the elements for which `pred` is true.
template <class Policy, class InputIt, class OutputIt, class Predicate,
          class = detail::policy_call<Policy, InputIt, OutputIt, Predicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, OutputIt>
copy_if(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, OutputIt result,
        Predicate pred) {
  return detail::dispatch<detail::copy_if_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<Predicate, 1>>(policy, first, last, result, pred);
}

/// Copies element i if pred(stencil[i]) is true.
template <class InputIt, class StencilIt, class OutputIt, class Predicate,
          class = detail::iterator_call<InputIt, StencilIt, OutputIt, Predicate>>
IMPEL_HOST_DEVICE OutputIt
copy_if(InputIt first, InputIt last, StencilIt stencil, OutputIt result, Predicate pred) {
  return detail::dispatch<detail::copy_if_algorithm, detail::input<InputIt>, detail::input<StencilIt>,
                          detail::output<OutputIt>, detail::callable<Predicate, 1>>(
      detail::system_for<InputIt, StencilIt, OutputIt>(), first, last, stencil, result, pred);
}

/// Copies element i if pred(stencil[i]) is true.
template <class Policy, class InputIt, class StencilIt, class OutputIt, class Predicate,
          class = detail::policy_call<Policy, InputIt, StencilIt, OutputIt, Predicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, OutputIt>
copy_if(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, StencilIt stencil,
        OutputIt result, Predicate pred) {
  return detail::dispatch<detail::copy_if_algorithm, detail::input<InputIt>, detail::input<StencilIt>,
                          detail::output<OutputIt>, detail::callable<Predicate, 1>>(policy, first, last, stencil,
                                                                                    result, pred);
}

IMPEL_NAMESPACE_END
