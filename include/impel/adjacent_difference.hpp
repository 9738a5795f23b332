/// \file
/// Differences of neighbouring elements. The first element is copied as it is.
///
/// - Defaults: the operator is minus. It gets an element, and then the one before it.
/// - Preconditions: the output has room for as many elements as the input.
/// - Aliasing: the output may be the input, and must not overlap it otherwise.
/// - Scratch: none, or in place that of a scan.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// impel::device_vector<int> times = {3, 4, 9, 11};
/// impel::adjacent_difference(times.begin(), times.end(), times.begin());
/// for (int step : times) std::cout << step << ' ';  // Prints: 3 1 5 2
/// ```
#pragma once

#include "detail/algorithms/adjacent_difference.hpp"

IMPEL_NAMESPACE_BEGIN

/// Writes the first element, then x[i] - x[i - 1] for each later one. Returns the end of the output.
template <class InputIt, class OutputIt, class = detail::iterator_call<InputIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
adjacent_difference(InputIt first, InputIt last, OutputIt result) {
  return detail::dispatch<detail::adjacent_difference_algorithm, detail::input<InputIt>, detail::output<OutputIt>>(
      detail::system_for<InputIt, OutputIt>(), first, last, result);
}

/// Writes the first element, then x[i] - x[i - 1] for each later one. Returns the end of the output.
template <class Policy, class InputIt, class OutputIt, class = detail::policy_call<Policy, InputIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
adjacent_difference(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, OutputIt result) {
  return detail::dispatch<detail::adjacent_difference_algorithm, detail::input<InputIt>, detail::output<OutputIt>>(
      policy, first, last, result);
}

/// Writes the first element, then op(x[i], x[i - 1]) for each later one. Returns the end of the output.
template <class InputIt, class OutputIt, class BinaryOp, class = detail::iterator_call<InputIt, OutputIt, BinaryOp>>
IMPEL_HOST_DEVICE OutputIt
adjacent_difference(InputIt first, InputIt last, OutputIt result, BinaryOp op) {
  return detail::dispatch<detail::adjacent_difference_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<BinaryOp, 2>>(detail::system_for<InputIt, OutputIt>(), first, last, result,
                                                         op);
}

/// Writes the first element, then op(x[i], x[i - 1]) for each later one. Returns the end of the output.
template <class Policy, class InputIt, class OutputIt, class BinaryOp,
          class = detail::policy_call<Policy, InputIt, OutputIt, BinaryOp>>
IMPEL_HOST_DEVICE OutputIt
adjacent_difference(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, OutputIt result,
                    BinaryOp op) {
  return detail::dispatch<detail::adjacent_difference_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<BinaryOp, 2>>(policy, first, last, result, op);
}

IMPEL_NAMESPACE_END
