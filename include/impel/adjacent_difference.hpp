/// Differences of neighbouring elements. The output may be the input, and must not overlap it otherwise.
#pragma once

#include "detail/algorithms/adjacent_difference.hpp"

IMPEL_NAMESPACE_BEGIN

/// Writes the first element, then x[i] - x[i - 1] for each later one. Returns the end of the output.
template <class InputIt, class OutputIt, class = detail::iterator_call<InputIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt adjacent_difference(InputIt first, InputIt last, OutputIt result) {
  return detail::dispatch<detail::adjacent_difference_algorithm, detail::input<InputIt>, detail::output<OutputIt>>(
      detail::system_for<InputIt, OutputIt>(), first, last, result);
}

/// Writes the first element, then x[i] - x[i - 1] for each later one. Returns the end of the output.
template <class Policy, class InputIt, class OutputIt, class = detail::policy_call<Policy, InputIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt adjacent_difference(const detail::execution_policy_base<Policy>& policy, InputIt first,
                                               InputIt last, OutputIt result) {
  return detail::dispatch<detail::adjacent_difference_algorithm, detail::input<InputIt>, detail::output<OutputIt>>(
      policy, first, last, result);
}

/// Writes the first element, then op(x[i], x[i - 1]) for each later one. Returns the end of the output.
template <class InputIt, class OutputIt, class BinaryOp, class = detail::iterator_call<InputIt, OutputIt, BinaryOp>>
IMPEL_HOST_DEVICE OutputIt adjacent_difference(InputIt first, InputIt last, OutputIt result, BinaryOp op) {
  return detail::dispatch<detail::adjacent_difference_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<BinaryOp, 2>>(detail::system_for<InputIt, OutputIt>(), first, last, result,
                                                         op);
}

/// Writes the first element, then op(x[i], x[i - 1]) for each later one. Returns the end of the output.
template <class Policy, class InputIt, class OutputIt, class BinaryOp,
          class = detail::policy_call<Policy, InputIt, OutputIt, BinaryOp>>
IMPEL_HOST_DEVICE OutputIt adjacent_difference(const detail::execution_policy_base<Policy>& policy, InputIt first,
                                               InputIt last, OutputIt result, BinaryOp op) {
  return detail::dispatch<detail::adjacent_difference_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<BinaryOp, 2>>(policy, first, last, result, op);
}

IMPEL_NAMESPACE_END
