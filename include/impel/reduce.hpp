/// \file
/// Reductions, which combine the elements of a range, or of each run of adjacent equal keys, into one total.
///
/// Totals have the type of op(init, element), and the last is converted to the type of `init`. So write 0.0 for a sum
/// of doubles, and not 0. On one thread, the operator gets the total and each element as it is, so its two parameters
/// may differ. reduce_by_key works in the type of the values. Floating-point totals repeat from run to run, but their
/// last bits differ from a serial loop's.
///
/// - Defaults: the operator is plus, `init` is T(0), and keys are compared with `==`.
/// - Preconditions: the operator is associative. It need not commute.
/// - Aliasing: an output of reduce_by_key may be the contiguous input that it replaces, at the cost of a copy of that
///   input.
/// - Scratch: up to 1 MiB, and a few bytes for each tile of input.
/// - Waiting: reduce_into writes its result through an iterator, and can be queued. The others wait for their result,
///   unless impel::into takes it.
///
/// ```cpp
/// impel::device_vector<int> day = {1, 1, 2, 4, 4}, sales = {5, 2, 1, 3, 3}, days(3), totals(3);
/// std::cout << impel::reduce(sales.begin(), sales.end()) << '\n';  // Prints: 14
/// impel::reduce_by_key(day.begin(), day.end(), sales.begin(), days.begin(), totals.begin());
/// for (int total : totals) std::cout << total << ' ';  // Prints: 7 1 6
/// ```
#pragma once

#include "detail/algorithms/reduce.hpp"

IMPEL_NAMESPACE_BEGIN

/// Returns the sum of the elements.
template <class InputIt, class = detail::iterator_call<InputIt>>
IMPEL_HOST_DEVICE typename iterator_traits<InputIt>::value_type
reduce(InputIt first, InputIt last) {
  return detail::dispatch<detail::reduce_algorithm, detail::input<InputIt>>(detail::system_for<InputIt>(), first, last);
}

/// Returns the sum of the elements.
template <class Policy, class InputIt, class = detail::policy_call<Policy, InputIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, typename iterator_traits<InputIt>::value_type>
reduce(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last) {
  return detail::dispatch<detail::reduce_algorithm, detail::input<InputIt>>(policy, first, last);
}

/// Returns `init` plus the elements.
template <class InputIt, class T, class = detail::iterator_call<InputIt>>
IMPEL_HOST_DEVICE detail::decayed_t<T>
reduce(InputIt first, InputIt last, T init) {
  return detail::dispatch<detail::reduce_algorithm, detail::input<InputIt>, detail::initial_value<T, InputIt>>(
      detail::system_for<InputIt>(), first, last, init);
}

/// Returns `init` plus the elements.
template <class Policy, class InputIt, class T, class = detail::policy_call<Policy, InputIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, detail::decayed_t<T>>
reduce(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, T init) {
  return detail::dispatch<detail::reduce_algorithm, detail::input<InputIt>, detail::initial_value<T, InputIt>>(
      policy, first, last, init);
}

/// Returns `init` and the elements, combined by `op`.
template <class InputIt, class T, class BinaryOp, class = detail::iterator_call<InputIt, BinaryOp>>
IMPEL_HOST_DEVICE detail::decayed_t<T>
reduce(InputIt first, InputIt last, T init, BinaryOp op) {
  return detail::dispatch<detail::reduce_algorithm, detail::input<InputIt>, detail::callable<BinaryOp, 2>>(
      detail::system_for<InputIt>(), first, last, init, op);
}

/// Returns `init` and the elements, combined by `op`.
template <class Policy, class InputIt, class T, class BinaryOp, class = detail::policy_call<Policy, InputIt, BinaryOp>>
IMPEL_HOST_DEVICE detail::result_t<Policy, detail::decayed_t<T>>
reduce(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, T init, BinaryOp op) {
  return detail::dispatch<detail::reduce_algorithm, detail::input<InputIt>, detail::callable<BinaryOp, 2>>(
      policy, first, last, init, op);
}

/// Assigns to `*result` the sum of the elements.
template <class InputIt, class OutputIt, class = detail::iterator_call<InputIt, OutputIt>>
IMPEL_HOST_DEVICE void
reduce_into(InputIt first, InputIt last, OutputIt result) {
  detail::dispatch<detail::reduce_into_algorithm, detail::input<InputIt>, detail::output<OutputIt>>(
      detail::system_for<InputIt, OutputIt>(), first, last, result);
}

/// Assigns to `*result` the sum of the elements.
template <class Policy, class InputIt, class OutputIt, class = detail::policy_call<Policy, InputIt, OutputIt>>
IMPEL_HOST_DEVICE void
reduce_into(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, OutputIt result) {
  detail::dispatch<detail::reduce_into_algorithm, detail::input<InputIt>, detail::output<OutputIt>>(policy, first, last,
                                                                                                    result);
}

/// Assigns to `*result` `init` plus the elements.
template <class InputIt, class OutputIt, class T, class = detail::iterator_call<InputIt, OutputIt>>
IMPEL_HOST_DEVICE void
reduce_into(InputIt first, InputIt last, OutputIt result, T init) {
  detail::dispatch<detail::reduce_into_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                   detail::initial_value<T, InputIt>>(detail::system_for<InputIt, OutputIt>(), first, last, result,
                                                      init);
}

/// Assigns to `*result` `init` plus the elements.
template <class Policy, class InputIt, class OutputIt, class T, class = detail::policy_call<Policy, InputIt, OutputIt>>
IMPEL_HOST_DEVICE void
reduce_into(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, OutputIt result, T init) {
  detail::dispatch<detail::reduce_into_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                   detail::initial_value<T, InputIt>>(policy, first, last, result, init);
}

/// Assigns to `*result` `init` and the elements, combined by `op`.
template <class InputIt, class OutputIt, class T, class BinaryOp,
          class = detail::iterator_call<InputIt, OutputIt, BinaryOp>>
IMPEL_HOST_DEVICE void
reduce_into(InputIt first, InputIt last, OutputIt result, T init, BinaryOp op) {
  detail::dispatch<detail::reduce_into_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                   detail::callable<BinaryOp, 2>>(detail::system_for<InputIt, OutputIt>(), first, last, result, init,
                                                  op);
}

/// Assigns to `*result` `init` and the elements, combined by `op`.
template <class Policy, class InputIt, class OutputIt, class T, class BinaryOp,
          class = detail::policy_call<Policy, InputIt, OutputIt, BinaryOp>>
IMPEL_HOST_DEVICE void
reduce_into(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, OutputIt result, T init,
            BinaryOp op) {
  detail::dispatch<detail::reduce_into_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                   detail::callable<BinaryOp, 2>>(policy, first, last, result, init, op);
}

/// Assigns to `*result` the sum of the elements, for a length from impel::stored_count.
template <class InputIt, class CountIt, class OutputIt, class = detail::iterator_call<InputIt, OutputIt>>
IMPEL_HOST_DEVICE void
reduce_into(InputIt first, detail::stored_count_t<CountIt> n, OutputIt result) {
  detail::dispatch<detail::reduce_into_algorithm, detail::input<InputIt>, detail::output<OutputIt>>(
      detail::system_for<InputIt, OutputIt>(), first, n, result);
}

/// Assigns to `*result` the sum of the elements, for a length from impel::stored_count.
template <class Policy, class InputIt, class CountIt, class OutputIt,
          class = detail::policy_call<Policy, InputIt, OutputIt>>
IMPEL_HOST_DEVICE void
reduce_into(const detail::execution_policy_base<Policy>& policy, InputIt first, detail::stored_count_t<CountIt> n,
            OutputIt result) {
  detail::dispatch<detail::reduce_into_algorithm, detail::input<InputIt>, detail::output<OutputIt>>(policy, first, n,
                                                                                                    result);
}

/// Assigns to `*result` `init` plus the elements, for a length from impel::stored_count.
template <class InputIt, class CountIt, class OutputIt, class T, class = detail::iterator_call<InputIt, OutputIt>>
IMPEL_HOST_DEVICE void
reduce_into(InputIt first, detail::stored_count_t<CountIt> n, OutputIt result, T init) {
  detail::dispatch<detail::reduce_into_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                   detail::initial_value<T, InputIt>>(detail::system_for<InputIt, OutputIt>(), first, n, result, init);
}

/// Assigns to `*result` `init` plus the elements, for a length from impel::stored_count.
template <class Policy, class InputIt, class CountIt, class OutputIt, class T,
          class = detail::policy_call<Policy, InputIt, OutputIt>>
IMPEL_HOST_DEVICE void
reduce_into(const detail::execution_policy_base<Policy>& policy, InputIt first, detail::stored_count_t<CountIt> n,
            OutputIt result, T init) {
  detail::dispatch<detail::reduce_into_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                   detail::initial_value<T, InputIt>>(policy, first, n, result, init);
}

/// Assigns to `*result` `init` and the elements, combined by `op`, for a length from impel::stored_count.
template <class InputIt, class CountIt, class OutputIt, class T, class BinaryOp,
          class = detail::iterator_call<InputIt, OutputIt, BinaryOp>>
IMPEL_HOST_DEVICE void
reduce_into(InputIt first, detail::stored_count_t<CountIt> n, OutputIt result, T init, BinaryOp op) {
  detail::dispatch<detail::reduce_into_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                   detail::callable<BinaryOp, 2>>(detail::system_for<InputIt, OutputIt>(), first, n, result, init, op);
}

/// Assigns to `*result` `init` and the elements, combined by `op`, for a length from impel::stored_count.
template <class Policy, class InputIt, class CountIt, class OutputIt, class T, class BinaryOp,
          class = detail::policy_call<Policy, InputIt, OutputIt, BinaryOp>>
IMPEL_HOST_DEVICE void
reduce_into(const detail::execution_policy_base<Policy>& policy, InputIt first, detail::stored_count_t<CountIt> n,
            OutputIt result, T init, BinaryOp op) {
  detail::dispatch<detail::reduce_into_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                   detail::callable<BinaryOp, 2>>(policy, first, n, result, init, op);
}

/// For each run of adjacent keys that are equal, writes the first key and the sum of the values. Returns both ends.
template <class KeyIt, class ValueIt, class KeyOutputIt, class ValueOutputIt,
          class = detail::iterator_call<KeyIt, ValueIt, KeyOutputIt, ValueOutputIt>>
IMPEL_HOST_DEVICE pair<KeyOutputIt, ValueOutputIt>
reduce_by_key(KeyIt keys_first, KeyIt keys_last, ValueIt values_first, KeyOutputIt keys_result,
              ValueOutputIt values_result) {
  return detail::dispatch<detail::reduce_by_key_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                          detail::output<KeyOutputIt>, detail::output<ValueOutputIt>>(
      detail::system_for<KeyIt, ValueIt, KeyOutputIt, ValueOutputIt>(), keys_first, keys_last, values_first,
      keys_result, values_result);
}

/// For each run of adjacent keys that are equal, writes the first key and the sum of the values. Returns both ends.
template <class Policy, class KeyIt, class ValueIt, class KeyOutputIt, class ValueOutputIt,
          class = detail::policy_call<Policy, KeyIt, ValueIt, KeyOutputIt, ValueOutputIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<KeyOutputIt, ValueOutputIt>>
reduce_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first, KeyIt keys_last,
              ValueIt values_first, KeyOutputIt keys_result, ValueOutputIt values_result) {
  return detail::dispatch<detail::reduce_by_key_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                          detail::output<KeyOutputIt>, detail::output<ValueOutputIt>>(
      policy, keys_first, keys_last, values_first, keys_result, values_result);
}

/// For each run of adjacent keys that are equal under `pred`, writes the first key and the sum of the values. Returns
/// both ends.
template <class KeyIt, class ValueIt, class KeyOutputIt, class ValueOutputIt, class BinaryPredicate,
          class = detail::iterator_call<KeyIt, ValueIt, KeyOutputIt, ValueOutputIt, BinaryPredicate>>
IMPEL_HOST_DEVICE pair<KeyOutputIt, ValueOutputIt>
reduce_by_key(KeyIt keys_first, KeyIt keys_last, ValueIt values_first, KeyOutputIt keys_result,
              ValueOutputIt values_result, BinaryPredicate pred) {
  return detail::dispatch<detail::reduce_by_key_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                          detail::output<KeyOutputIt>, detail::output<ValueOutputIt>,
                          detail::callable<BinaryPredicate, 2>>(
      detail::system_for<KeyIt, ValueIt, KeyOutputIt, ValueOutputIt>(), keys_first, keys_last, values_first,
      keys_result, values_result, pred);
}

/// For each run of adjacent keys that are equal under `pred`, writes the first key and the sum of the values. Returns
/// both ends.
template <class Policy, class KeyIt, class ValueIt, class KeyOutputIt, class ValueOutputIt, class BinaryPredicate,
          class = detail::policy_call<Policy, KeyIt, ValueIt, KeyOutputIt, ValueOutputIt, BinaryPredicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<KeyOutputIt, ValueOutputIt>>
reduce_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first, KeyIt keys_last,
              ValueIt values_first, KeyOutputIt keys_result, ValueOutputIt values_result, BinaryPredicate pred) {
  return detail::dispatch<detail::reduce_by_key_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                          detail::output<KeyOutputIt>, detail::output<ValueOutputIt>,
                          detail::callable<BinaryPredicate, 2>>(policy, keys_first, keys_last, values_first,
                                                                keys_result, values_result, pred);
}

/// For each run of adjacent keys that are equal under `pred`, writes the first key and the values combined by `op`.
/// Returns both ends.
template <class KeyIt, class ValueIt, class KeyOutputIt, class ValueOutputIt, class BinaryPredicate, class BinaryOp,
          class = detail::iterator_call<KeyIt, ValueIt, KeyOutputIt, ValueOutputIt, BinaryPredicate, BinaryOp>>
IMPEL_HOST_DEVICE pair<KeyOutputIt, ValueOutputIt>
reduce_by_key(KeyIt keys_first, KeyIt keys_last, ValueIt values_first, KeyOutputIt keys_result,
              ValueOutputIt values_result, BinaryPredicate pred, BinaryOp op) {
  return detail::dispatch<detail::reduce_by_key_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                          detail::output<KeyOutputIt>, detail::output<ValueOutputIt>,
                          detail::callable<BinaryPredicate, 2>, detail::callable<BinaryOp, 2>>(
      detail::system_for<KeyIt, ValueIt, KeyOutputIt, ValueOutputIt>(), keys_first, keys_last, values_first,
      keys_result, values_result, pred, op);
}

/// For each run of adjacent keys that are equal under `pred`, writes the first key and the values combined by `op`.
/// Returns both ends.
template <class Policy, class KeyIt, class ValueIt, class KeyOutputIt, class ValueOutputIt, class BinaryPredicate,
          class BinaryOp,
          class = detail::policy_call<Policy, KeyIt, ValueIt, KeyOutputIt, ValueOutputIt, BinaryPredicate, BinaryOp>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<KeyOutputIt, ValueOutputIt>>
reduce_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first, KeyIt keys_last,
              ValueIt values_first, KeyOutputIt keys_result, ValueOutputIt values_result, BinaryPredicate pred,
              BinaryOp op) {
  return detail::dispatch<detail::reduce_by_key_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                          detail::output<KeyOutputIt>, detail::output<ValueOutputIt>,
                          detail::callable<BinaryPredicate, 2>, detail::callable<BinaryOp, 2>>(
      policy, keys_first, keys_last, values_first, keys_result, values_result, pred, op);
}

IMPEL_NAMESPACE_END
