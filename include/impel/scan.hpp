/// \file
/// Prefix sums, or running totals. Element i of an inclusive scan covers elements 0 to i. Element i of an exclusive
/// scan covers `init` and the elements before i. The `_by_key` forms start afresh at each run of adjacent equal keys.
/// Each returns the end of the output.
///
/// Sums are kept in the input's value type, or in the type of `init` for an exclusive scan, or in the type of op(init,
/// element) for an inclusive scan with `init`. Floating-point totals are added in a fixed tree, so they repeat from run
/// to run, but their last bits differ from a serial loop's.
///
/// - Defaults: the operator is plus, `init` is T(), and keys are compared with `==`.
/// - Preconditions: the operator is associative. It need not commute.
/// - Aliasing: the output may start where the values or the keys do, and must not overlap them otherwise.
/// - Scratch: up to 1 MiB, and a few bytes for each tile of input. A keyed scan over its own keys may also take a bit
///   an element.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// impel::device_vector<int> sizes = {3, 1, 4, 2}, offsets(4);
/// impel::exclusive_scan(sizes.begin(), sizes.end(), offsets.begin());
/// for (int i : offsets) std::cout << i << ' ';  // Prints: 0 3 4 8
/// impel::inclusive_scan(sizes.begin(), sizes.end(), sizes.begin(), impel::maximum<int>());
/// for (int x : sizes) std::cout << x << ' ';  // Prints: 3 3 4 4
/// ```
#pragma once

#include "detail/algorithms/scan.hpp"

IMPEL_NAMESPACE_BEGIN

/// Writes the running totals, each of which includes its own element.
template <class InputIt, class OutputIt, class = detail::iterator_call<InputIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
inclusive_scan(InputIt first, InputIt last, OutputIt result) {
  return detail::dispatch<detail::inclusive_scan_algorithm, detail::input<InputIt>, detail::output<OutputIt>>(
      detail::system_for<InputIt, OutputIt>(), first, last, result);
}

/// Writes the running totals, each of which includes its own element.
template <class Policy, class InputIt, class OutputIt, class = detail::policy_call<Policy, InputIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
inclusive_scan(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, OutputIt result) {
  return detail::dispatch<detail::inclusive_scan_algorithm, detail::input<InputIt>, detail::output<OutputIt>>(
      policy, first, last, result);
}

/// Writes the running totals under `op`, each of which includes its own element.
template <class InputIt, class OutputIt, class BinaryOp, class = detail::iterator_call<InputIt, OutputIt, BinaryOp>>
IMPEL_HOST_DEVICE OutputIt
inclusive_scan(InputIt first, InputIt last, OutputIt result, BinaryOp op) {
  return detail::dispatch<detail::inclusive_scan_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<BinaryOp, 2>>(detail::system_for<InputIt, OutputIt>(), first, last, result,
                                                         op);
}

/// Writes the running totals under `op`, each of which includes its own element.
template <class Policy, class InputIt, class OutputIt, class BinaryOp,
          class = detail::policy_call<Policy, InputIt, OutputIt, BinaryOp>>
IMPEL_HOST_DEVICE OutputIt
inclusive_scan(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, OutputIt result,
               BinaryOp op) {
  return detail::dispatch<detail::inclusive_scan_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<BinaryOp, 2>>(policy, first, last, result, op);
}

/// Writes the running totals under `op` from `init`, each of which includes its own element.
template <class InputIt, class OutputIt, class T, class BinaryOp,
          class = detail::iterator_call<InputIt, OutputIt, BinaryOp>>
IMPEL_HOST_DEVICE OutputIt
inclusive_scan(InputIt first, InputIt last, OutputIt result, T init, BinaryOp op) {
  return detail::dispatch<detail::inclusive_scan_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<BinaryOp, 2>>(detail::system_for<InputIt, OutputIt>(), first, last, result,
                                                         init, op);
}

/// Writes the running totals under `op` from `init`, each of which includes its own element.
template <class Policy, class InputIt, class OutputIt, class T, class BinaryOp,
          class = detail::policy_call<Policy, InputIt, OutputIt, BinaryOp>>
IMPEL_HOST_DEVICE OutputIt
inclusive_scan(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, OutputIt result,
               T init, BinaryOp op) {
  return detail::dispatch<detail::inclusive_scan_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<BinaryOp, 2>>(policy, first, last, result, init, op);
}

/// Writes the running totals from zero, each of which stops before its own element.
template <class InputIt, class OutputIt, class = detail::iterator_call<InputIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
exclusive_scan(InputIt first, InputIt last, OutputIt result) {
  return detail::dispatch<detail::exclusive_scan_algorithm, detail::input<InputIt>, detail::output<OutputIt>>(
      detail::system_for<InputIt, OutputIt>(), first, last, result);
}

/// Writes the running totals from zero, each of which stops before its own element.
template <class Policy, class InputIt, class OutputIt, class = detail::policy_call<Policy, InputIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
exclusive_scan(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, OutputIt result) {
  return detail::dispatch<detail::exclusive_scan_algorithm, detail::input<InputIt>, detail::output<OutputIt>>(
      policy, first, last, result);
}

/// Writes the running totals from `init`, each of which stops before its own element.
template <class InputIt, class OutputIt, class T, class = detail::iterator_call<InputIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
exclusive_scan(InputIt first, InputIt last, OutputIt result, T init) {
  return detail::dispatch<detail::exclusive_scan_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::initial_value<T, InputIt>>(detail::system_for<InputIt, OutputIt>(), first, last,
                                                             result, init);
}

/// Writes the running totals from `init`, each of which stops before its own element.
template <class Policy, class InputIt, class OutputIt, class T, class = detail::policy_call<Policy, InputIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
exclusive_scan(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, OutputIt result,
               T init) {
  return detail::dispatch<detail::exclusive_scan_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::initial_value<T, InputIt>>(policy, first, last, result, init);
}

/// Writes the running totals under `op` from `init`, each of which stops before its own element.
template <class InputIt, class OutputIt, class T, class BinaryOp,
          class = detail::iterator_call<InputIt, OutputIt, BinaryOp>>
IMPEL_HOST_DEVICE OutputIt
exclusive_scan(InputIt first, InputIt last, OutputIt result, T init, BinaryOp op) {
  return detail::dispatch<detail::exclusive_scan_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<BinaryOp, 2>>(detail::system_for<InputIt, OutputIt>(), first, last, result,
                                                         init, op);
}

/// Writes the running totals under `op` from `init`, each of which stops before its own element.
template <class Policy, class InputIt, class OutputIt, class T, class BinaryOp,
          class = detail::policy_call<Policy, InputIt, OutputIt, BinaryOp>>
IMPEL_HOST_DEVICE OutputIt
exclusive_scan(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, OutputIt result,
               T init, BinaryOp op) {
  return detail::dispatch<detail::exclusive_scan_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<BinaryOp, 2>>(policy, first, last, result, init, op);
}

/// Writes an inclusive scan of the values of each run of keys that are equal.
template <class KeyIt, class ValueIt, class OutputIt, class = detail::iterator_call<KeyIt, ValueIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
inclusive_scan_by_key(KeyIt keys_first, KeyIt keys_last, ValueIt values_first, OutputIt result) {
  return detail::dispatch<detail::inclusive_scan_by_key_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                          detail::output<OutputIt>>(detail::system_for<KeyIt, ValueIt, OutputIt>(), keys_first,
                                                    keys_last, values_first, result);
}

/// Writes an inclusive scan of the values of each run of keys that are equal.
template <class Policy, class KeyIt, class ValueIt, class OutputIt,
          class = detail::policy_call<Policy, KeyIt, ValueIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
inclusive_scan_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first, KeyIt keys_last,
                      ValueIt values_first, OutputIt result) {
  return detail::dispatch<detail::inclusive_scan_by_key_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                          detail::output<OutputIt>>(policy, keys_first, keys_last, values_first, result);
}

/// Writes an inclusive scan of the values of each run of keys that are equal under `pred`.
template <class KeyIt, class ValueIt, class OutputIt, class BinaryPredicate,
          class = detail::iterator_call<KeyIt, ValueIt, OutputIt, BinaryPredicate>>
IMPEL_HOST_DEVICE OutputIt
inclusive_scan_by_key(KeyIt keys_first, KeyIt keys_last, ValueIt values_first, OutputIt result, BinaryPredicate pred) {
  return detail::dispatch<detail::inclusive_scan_by_key_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                          detail::output<OutputIt>, detail::callable<BinaryPredicate, 2>>(
      detail::system_for<KeyIt, ValueIt, OutputIt>(), keys_first, keys_last, values_first, result, pred);
}

/// Writes an inclusive scan of the values of each run of keys that are equal under `pred`.
template <class Policy, class KeyIt, class ValueIt, class OutputIt, class BinaryPredicate,
          class = detail::policy_call<Policy, KeyIt, ValueIt, OutputIt, BinaryPredicate>>
IMPEL_HOST_DEVICE OutputIt
inclusive_scan_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first, KeyIt keys_last,
                      ValueIt values_first, OutputIt result, BinaryPredicate pred) {
  return detail::dispatch<detail::inclusive_scan_by_key_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                          detail::output<OutputIt>, detail::callable<BinaryPredicate, 2>>(policy, keys_first, keys_last,
                                                                                          values_first, result, pred);
}

/// Writes an inclusive scan under `op` of the values of each run of keys that are equal under `pred`.
template <class KeyIt, class ValueIt, class OutputIt, class BinaryPredicate, class BinaryOp,
          class = detail::iterator_call<KeyIt, ValueIt, OutputIt, BinaryPredicate, BinaryOp>>
IMPEL_HOST_DEVICE OutputIt
inclusive_scan_by_key(KeyIt keys_first, KeyIt keys_last, ValueIt values_first, OutputIt result, BinaryPredicate pred,
                      BinaryOp op) {
  return detail::dispatch<detail::inclusive_scan_by_key_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                          detail::output<OutputIt>, detail::callable<BinaryPredicate, 2>,
                          detail::callable<BinaryOp, 2>>(detail::system_for<KeyIt, ValueIt, OutputIt>(), keys_first,
                                                         keys_last, values_first, result, pred, op);
}

/// Writes an inclusive scan under `op` of the values of each run of keys that are equal under `pred`.
template <class Policy, class KeyIt, class ValueIt, class OutputIt, class BinaryPredicate, class BinaryOp,
          class = detail::policy_call<Policy, KeyIt, ValueIt, OutputIt, BinaryPredicate, BinaryOp>>
IMPEL_HOST_DEVICE OutputIt
inclusive_scan_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first, KeyIt keys_last,
                      ValueIt values_first, OutputIt result, BinaryPredicate pred, BinaryOp op) {
  return detail::dispatch<detail::inclusive_scan_by_key_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                          detail::output<OutputIt>, detail::callable<BinaryPredicate, 2>,
                          detail::callable<BinaryOp, 2>>(policy, keys_first, keys_last, values_first, result, pred, op);
}

/// Writes an exclusive scan from zero of the values of each run of keys that are equal.
template <class KeyIt, class ValueIt, class OutputIt, class = detail::iterator_call<KeyIt, ValueIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
exclusive_scan_by_key(KeyIt keys_first, KeyIt keys_last, ValueIt values_first, OutputIt result) {
  return detail::dispatch<detail::exclusive_scan_by_key_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                          detail::output<OutputIt>>(detail::system_for<KeyIt, ValueIt, OutputIt>(), keys_first,
                                                    keys_last, values_first, result);
}

/// Writes an exclusive scan from zero of the values of each run of keys that are equal.
template <class Policy, class KeyIt, class ValueIt, class OutputIt,
          class = detail::policy_call<Policy, KeyIt, ValueIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
exclusive_scan_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first, KeyIt keys_last,
                      ValueIt values_first, OutputIt result) {
  return detail::dispatch<detail::exclusive_scan_by_key_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                          detail::output<OutputIt>>(policy, keys_first, keys_last, values_first, result);
}

/// Writes an exclusive scan from `init` of the values of each run of keys that are equal.
template <class KeyIt, class ValueIt, class OutputIt, class T, class = detail::iterator_call<KeyIt, ValueIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
exclusive_scan_by_key(KeyIt keys_first, KeyIt keys_last, ValueIt values_first, OutputIt result, T init) {
  return detail::dispatch<detail::exclusive_scan_by_key_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                          detail::output<OutputIt>, detail::initial_value<T, KeyIt>>(
      detail::system_for<KeyIt, ValueIt, OutputIt>(), keys_first, keys_last, values_first, result, init);
}

/// Writes an exclusive scan from `init` of the values of each run of keys that are equal.
template <class Policy, class KeyIt, class ValueIt, class OutputIt, class T,
          class = detail::policy_call<Policy, KeyIt, ValueIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
exclusive_scan_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first, KeyIt keys_last,
                      ValueIt values_first, OutputIt result, T init) {
  return detail::dispatch<detail::exclusive_scan_by_key_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                          detail::output<OutputIt>, detail::initial_value<T, KeyIt>>(policy, keys_first, keys_last,
                                                                                     values_first, result, init);
}

/// Writes an exclusive scan from `init` of the values of each run of keys that are equal under `pred`.
template <class KeyIt, class ValueIt, class OutputIt, class T, class BinaryPredicate,
          class = detail::iterator_call<KeyIt, ValueIt, OutputIt, BinaryPredicate>>
IMPEL_HOST_DEVICE OutputIt
exclusive_scan_by_key(KeyIt keys_first, KeyIt keys_last, ValueIt values_first, OutputIt result, T init,
                      BinaryPredicate pred) {
  return detail::dispatch<detail::exclusive_scan_by_key_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                          detail::output<OutputIt>, detail::initial_value<T, KeyIt>,
                          detail::callable<BinaryPredicate, 2>>(
      detail::system_for<KeyIt, ValueIt, OutputIt>(), keys_first, keys_last, values_first, result, init, pred);
}

/// Writes an exclusive scan from `init` of the values of each run of keys that are equal under `pred`.
template <class Policy, class KeyIt, class ValueIt, class OutputIt, class T, class BinaryPredicate,
          class = detail::policy_call<Policy, KeyIt, ValueIt, OutputIt, BinaryPredicate>>
IMPEL_HOST_DEVICE OutputIt
exclusive_scan_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first, KeyIt keys_last,
                      ValueIt values_first, OutputIt result, T init, BinaryPredicate pred) {
  return detail::dispatch<detail::exclusive_scan_by_key_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                          detail::output<OutputIt>, detail::initial_value<T, KeyIt>,
                          detail::callable<BinaryPredicate, 2>>(policy, keys_first, keys_last, values_first, result,
                                                                init, pred);
}

/// Writes an exclusive scan under `op` from `init` of the values of each run of keys that are equal under `pred`.
template <class KeyIt, class ValueIt, class OutputIt, class T, class BinaryPredicate, class BinaryOp,
          class = detail::iterator_call<KeyIt, ValueIt, OutputIt, BinaryPredicate, BinaryOp>>
IMPEL_HOST_DEVICE OutputIt
exclusive_scan_by_key(KeyIt keys_first, KeyIt keys_last, ValueIt values_first, OutputIt result, T init,
                      BinaryPredicate pred, BinaryOp op) {
  return detail::dispatch<detail::exclusive_scan_by_key_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                          detail::output<OutputIt>, detail::callable<BinaryPredicate, 2>,
                          detail::callable<BinaryOp, 2>>(detail::system_for<KeyIt, ValueIt, OutputIt>(), keys_first,
                                                         keys_last, values_first, result, init, pred, op);
}

/// Writes an exclusive scan under `op` from `init` of the values of each run of keys that are equal under `pred`.
template <class Policy, class KeyIt, class ValueIt, class OutputIt, class T, class BinaryPredicate, class BinaryOp,
          class = detail::policy_call<Policy, KeyIt, ValueIt, OutputIt, BinaryPredicate, BinaryOp>>
IMPEL_HOST_DEVICE OutputIt
exclusive_scan_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first, KeyIt keys_last,
                      ValueIt values_first, OutputIt result, T init, BinaryPredicate pred, BinaryOp op) {
  return detail::dispatch<detail::exclusive_scan_by_key_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                          detail::output<OutputIt>, detail::callable<BinaryPredicate, 2>,
                          detail::callable<BinaryOp, 2>>(policy, keys_first, keys_last, values_first, result, init,
                                                         pred, op);
}

IMPEL_NAMESPACE_END
