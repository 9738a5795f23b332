/// \file
/// Scans of a function of the elements, in one pass. Each returns the end of the output. Sums are kept in the type that
/// `f` returns, or as in <impel/scan.hpp> where there is an `init`.
///
/// - Defaults: none.
/// - Preconditions: the operator is associative. It need not commute.
/// - Aliasing: the output may start where the input does, and must not overlap it otherwise.
/// - Scratch: that of a scan.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// impel::device_vector<int> v = {1, 2, 3};
/// impel::transform_inclusive_scan(v.begin(), v.end(), v.begin(), impel::square<int>(), impel::plus<int>());
/// for (int x : v) std::cout << x << ' ';  // Prints: 1 5 14
/// ```
#pragma once

#include "detail/algorithms/transform_scan.hpp"

IMPEL_NAMESPACE_BEGIN

/// Writes the inclusive scan of f(x[i]) under `op`.
template <class InputIt, class OutputIt, class UnaryOp, class BinaryOp,
          class = detail::iterator_call<InputIt, OutputIt, UnaryOp, BinaryOp>>
IMPEL_HOST_DEVICE OutputIt
transform_inclusive_scan(InputIt first, InputIt last, OutputIt result, UnaryOp f, BinaryOp op) {
  return detail::dispatch<detail::transform_inclusive_scan_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<UnaryOp, 1>, detail::callable<BinaryOp, 2>>(
      detail::system_for<InputIt, OutputIt>(), first, last, result, f, op);
}

/// Writes the inclusive scan of f(x[i]) under `op`.
template <class Policy, class InputIt, class OutputIt, class UnaryOp, class BinaryOp,
          class = detail::policy_call<Policy, InputIt, OutputIt, UnaryOp, BinaryOp>>
IMPEL_HOST_DEVICE OutputIt
transform_inclusive_scan(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last,
                         OutputIt result, UnaryOp f, BinaryOp op) {
  return detail::dispatch<detail::transform_inclusive_scan_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<UnaryOp, 1>, detail::callable<BinaryOp, 2>>(policy, first, last, result, f,
                                                                                       op);
}

/// Writes the inclusive scan of f(x[i]) under `op`, starting from `init`.
template <class InputIt, class OutputIt, class UnaryOp, class T, class BinaryOp,
          class = detail::iterator_call<InputIt, OutputIt, UnaryOp, BinaryOp>>
IMPEL_HOST_DEVICE OutputIt
transform_inclusive_scan(InputIt first, InputIt last, OutputIt result, UnaryOp f, T init, BinaryOp op) {
  return detail::dispatch<detail::transform_inclusive_scan_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<UnaryOp, 1>, detail::callable<BinaryOp, 2>>(
      detail::system_for<InputIt, OutputIt>(), first, last, result, f, init, op);
}

/// Writes the inclusive scan of f(x[i]) under `op`, starting from `init`.
template <class Policy, class InputIt, class OutputIt, class UnaryOp, class T, class BinaryOp,
          class = detail::policy_call<Policy, InputIt, OutputIt, UnaryOp, BinaryOp>>
IMPEL_HOST_DEVICE OutputIt
transform_inclusive_scan(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last,
                         OutputIt result, UnaryOp f, T init, BinaryOp op) {
  return detail::dispatch<detail::transform_inclusive_scan_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<UnaryOp, 1>, detail::callable<BinaryOp, 2>>(policy, first, last, result, f,
                                                                                       init, op);
}

/// Writes the exclusive scan of f(x[i]) under `op`, starting from `init`.
template <class InputIt, class OutputIt, class UnaryOp, class T, class BinaryOp,
          class = detail::iterator_call<InputIt, OutputIt, UnaryOp, BinaryOp>>
IMPEL_HOST_DEVICE OutputIt
transform_exclusive_scan(InputIt first, InputIt last, OutputIt result, UnaryOp f, T init, BinaryOp op) {
  return detail::dispatch<detail::transform_exclusive_scan_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<UnaryOp, 1>, detail::callable<BinaryOp, 2>>(
      detail::system_for<InputIt, OutputIt>(), first, last, result, f, init, op);
}

/// Writes the exclusive scan of f(x[i]) under `op`, starting from `init`.
template <class Policy, class InputIt, class OutputIt, class UnaryOp, class T, class BinaryOp,
          class = detail::policy_call<Policy, InputIt, OutputIt, UnaryOp, BinaryOp>>
IMPEL_HOST_DEVICE OutputIt
transform_exclusive_scan(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last,
                         OutputIt result, UnaryOp f, T init, BinaryOp op) {
  return detail::dispatch<detail::transform_exclusive_scan_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<UnaryOp, 1>, detail::callable<BinaryOp, 2>>(policy, first, last, result, f,
                                                                                       init, op);
}

IMPEL_NAMESPACE_END
