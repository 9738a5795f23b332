/// \file
/// Removal of adjacent duplicates. To drop all duplicates, sort first. No container is resized, so erase the rest
/// afterwards.
///
/// - Defaults: the predicate is `==`.
/// - Preconditions: the predicate compares neighbours, so it must be an equivalence for the result to match
///   std::unique.
/// - Aliasing: the output of a `_copy` form must not overlap the input.
/// - Scratch: that of copy_if. In place, a CPU also takes 256 KiB for each thread, and a GPU under multi_launch a copy.
/// - Waiting: a call waits for its result, unless impel::into takes it.
///
/// ```cpp
/// impel::device_vector<int> v = {1, 1, 3, 3, 1};
/// v.erase(impel::unique(v.begin(), v.end()), v.end());
/// for (int x : v) std::cout << x << ' ';  // Prints: 1 3 1
/// ```
#pragma once

#include "count.hpp"
#include "detail/algorithms/unique.hpp"

IMPEL_NAMESPACE_BEGIN

/// Keeps the first of each run of elements that are equal, and returns their end.
template <class ForwardIt, class = detail::iterator_call<ForwardIt>>
IMPEL_HOST_DEVICE ForwardIt
unique(ForwardIt first, ForwardIt last) {
  return detail::dispatch<detail::unique_algorithm, detail::output<ForwardIt>>(detail::system_for<ForwardIt>(), first,
                                                                               last);
}

/// Keeps the first of each run of elements that are equal, and returns their end.
template <class Policy, class ForwardIt, class = detail::policy_call<Policy, ForwardIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, ForwardIt>
unique(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last) {
  return detail::dispatch<detail::unique_algorithm, detail::output<ForwardIt>>(policy, first, last);
}

/// Keeps the first of each run of elements that are equal under `pred`, and returns their end.
template <class ForwardIt, class BinaryPredicate, class = detail::iterator_call<ForwardIt, BinaryPredicate>>
IMPEL_HOST_DEVICE ForwardIt
unique(ForwardIt first, ForwardIt last, BinaryPredicate pred) {
  return detail::dispatch<detail::unique_algorithm, detail::output<ForwardIt>, detail::callable<BinaryPredicate, 2>>(
      detail::system_for<ForwardIt>(), first, last, pred);
}

/// Keeps the first of each run of elements that are equal under `pred`, and returns their end.
template <class Policy, class ForwardIt, class BinaryPredicate,
          class = detail::policy_call<Policy, ForwardIt, BinaryPredicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, ForwardIt>
unique(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, BinaryPredicate pred) {
  return detail::dispatch<detail::unique_algorithm, detail::output<ForwardIt>, detail::callable<BinaryPredicate, 2>>(
      policy, first, last, pred);
}

/// Copies the first of each run of elements that are equal, and returns the end of the output.
template <class InputIt, class OutputIt, class = detail::iterator_call<InputIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
unique_copy(InputIt first, InputIt last, OutputIt result) {
  return detail::dispatch<detail::unique_copy_algorithm, detail::input<InputIt>, detail::output<OutputIt>>(
      detail::system_for<InputIt, OutputIt>(), first, last, result);
}

/// Copies the first of each run of elements that are equal, and returns the end of the output.
template <class Policy, class InputIt, class OutputIt, class = detail::policy_call<Policy, InputIt, OutputIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, OutputIt>
unique_copy(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, OutputIt result) {
  return detail::dispatch<detail::unique_copy_algorithm, detail::input<InputIt>, detail::output<OutputIt>>(
      policy, first, last, result);
}

/// Copies the first of each run of elements that are equal under `pred`, and returns the end of the output.
template <class InputIt, class OutputIt, class BinaryPredicate,
          class = detail::iterator_call<InputIt, OutputIt, BinaryPredicate>>
IMPEL_HOST_DEVICE OutputIt
unique_copy(InputIt first, InputIt last, OutputIt result, BinaryPredicate pred) {
  return detail::dispatch<detail::unique_copy_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<BinaryPredicate, 2>>(detail::system_for<InputIt, OutputIt>(), first, last,
                                                                result, pred);
}

/// Copies the first of each run of elements that are equal under `pred`, and returns the end of the output.
template <class Policy, class InputIt, class OutputIt, class BinaryPredicate,
          class = detail::policy_call<Policy, InputIt, OutputIt, BinaryPredicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, OutputIt>
unique_copy(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, OutputIt result,
            BinaryPredicate pred) {
  return detail::dispatch<detail::unique_copy_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<BinaryPredicate, 2>>(policy, first, last, result, pred);
}

/// Returns the number of runs of elements that are equal.
template <class ForwardIt, class = detail::iterator_call<ForwardIt>>
IMPEL_HOST_DEVICE iterator_difference_t<ForwardIt>
unique_count(ForwardIt first, ForwardIt last) {
  return detail::dispatch<detail::unique_count_algorithm, detail::input<ForwardIt>>(detail::system_for<ForwardIt>(),
                                                                                    first, last);
}

/// Returns the number of runs of elements that are equal.
template <class Policy, class ForwardIt, class = detail::policy_call<Policy, ForwardIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, iterator_difference_t<ForwardIt>>
unique_count(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last) {
  return detail::dispatch<detail::unique_count_algorithm, detail::input<ForwardIt>>(policy, first, last);
}

/// Returns the number of runs of elements that are equal under `pred`.
template <class ForwardIt, class BinaryPredicate, class = detail::iterator_call<ForwardIt, BinaryPredicate>>
IMPEL_HOST_DEVICE iterator_difference_t<ForwardIt>
unique_count(ForwardIt first, ForwardIt last, BinaryPredicate pred) {
  return detail::dispatch<detail::unique_count_algorithm, detail::input<ForwardIt>,
                          detail::callable<BinaryPredicate, 2>>(detail::system_for<ForwardIt>(), first, last, pred);
}

/// Returns the number of runs of elements that are equal under `pred`.
template <class Policy, class ForwardIt, class BinaryPredicate,
          class = detail::policy_call<Policy, ForwardIt, BinaryPredicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, iterator_difference_t<ForwardIt>>
unique_count(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last,
             BinaryPredicate pred) {
  return detail::dispatch<detail::unique_count_algorithm, detail::input<ForwardIt>,
                          detail::callable<BinaryPredicate, 2>>(policy, first, last, pred);
}

/// Keeps the first key and value of each run of keys that are equal, and returns both ends.
template <class KeyIt, class ValueIt, class = detail::iterator_call<KeyIt, ValueIt>>
IMPEL_HOST_DEVICE pair<KeyIt, ValueIt>
unique_by_key(KeyIt keys_first, KeyIt keys_last, ValueIt values_first) {
  return detail::dispatch<detail::unique_by_key_algorithm, detail::output<KeyIt>, detail::output<ValueIt>>(
      detail::system_for<KeyIt, ValueIt>(), keys_first, keys_last, values_first);
}

/// Keeps the first key and value of each run of keys that are equal, and returns both ends.
template <class Policy, class KeyIt, class ValueIt, class = detail::policy_call<Policy, KeyIt, ValueIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<KeyIt, ValueIt>>
unique_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first, KeyIt keys_last,
              ValueIt values_first) {
  return detail::dispatch<detail::unique_by_key_algorithm, detail::output<KeyIt>, detail::output<ValueIt>>(
      policy, keys_first, keys_last, values_first);
}

/// Keeps the first key and value of each run of keys that are equal under `pred`, and returns both ends.
template <class KeyIt, class ValueIt, class BinaryPredicate,
          class = detail::iterator_call<KeyIt, ValueIt, BinaryPredicate>>
IMPEL_HOST_DEVICE pair<KeyIt, ValueIt>
unique_by_key(KeyIt keys_first, KeyIt keys_last, ValueIt values_first, BinaryPredicate pred) {
  return detail::dispatch<detail::unique_by_key_algorithm, detail::output<KeyIt>, detail::output<ValueIt>,
                          detail::callable<BinaryPredicate, 2>>(detail::system_for<KeyIt, ValueIt>(), keys_first,
                                                                keys_last, values_first, pred);
}

/// Keeps the first key and value of each run of keys that are equal under `pred`, and returns both ends.
template <class Policy, class KeyIt, class ValueIt, class BinaryPredicate,
          class = detail::policy_call<Policy, KeyIt, ValueIt, BinaryPredicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<KeyIt, ValueIt>>
unique_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first, KeyIt keys_last,
              ValueIt values_first, BinaryPredicate pred) {
  return detail::dispatch<detail::unique_by_key_algorithm, detail::output<KeyIt>, detail::output<ValueIt>,
                          detail::callable<BinaryPredicate, 2>>(policy, keys_first, keys_last, values_first, pred);
}

/// Copies the first key and value of each run of keys that are equal, and returns both ends.
template <class KeyIt, class ValueIt, class KeyOutputIt, class ValueOutputIt,
          class = detail::iterator_call<KeyIt, ValueIt, KeyOutputIt, ValueOutputIt>>
IMPEL_HOST_DEVICE pair<KeyOutputIt, ValueOutputIt>
unique_by_key_copy(KeyIt keys_first, KeyIt keys_last, ValueIt values_first, KeyOutputIt keys_result,
                   ValueOutputIt values_result) {
  return detail::dispatch<detail::unique_by_key_copy_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                          detail::output<KeyOutputIt>, detail::output<ValueOutputIt>>(
      detail::system_for<KeyIt, ValueIt, KeyOutputIt, ValueOutputIt>(), keys_first, keys_last, values_first,
      keys_result, values_result);
}

/// Copies the first key and value of each run of keys that are equal, and returns both ends.
template <class Policy, class KeyIt, class ValueIt, class KeyOutputIt, class ValueOutputIt,
          class = detail::policy_call<Policy, KeyIt, ValueIt, KeyOutputIt, ValueOutputIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<KeyOutputIt, ValueOutputIt>>
unique_by_key_copy(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first, KeyIt keys_last,
                   ValueIt values_first, KeyOutputIt keys_result, ValueOutputIt values_result) {
  return detail::dispatch<detail::unique_by_key_copy_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                          detail::output<KeyOutputIt>, detail::output<ValueOutputIt>>(
      policy, keys_first, keys_last, values_first, keys_result, values_result);
}

/// Copies the first key and value of each run of keys that are equal under `pred`, and returns both ends.
template <class KeyIt, class ValueIt, class KeyOutputIt, class ValueOutputIt, class BinaryPredicate,
          class = detail::iterator_call<KeyIt, ValueIt, KeyOutputIt, ValueOutputIt, BinaryPredicate>>
IMPEL_HOST_DEVICE pair<KeyOutputIt, ValueOutputIt>
unique_by_key_copy(KeyIt keys_first, KeyIt keys_last, ValueIt values_first, KeyOutputIt keys_result,
                   ValueOutputIt values_result, BinaryPredicate pred) {
  return detail::dispatch<detail::unique_by_key_copy_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                          detail::output<KeyOutputIt>, detail::output<ValueOutputIt>,
                          detail::callable<BinaryPredicate, 2>>(
      detail::system_for<KeyIt, ValueIt, KeyOutputIt, ValueOutputIt>(), keys_first, keys_last, values_first,
      keys_result, values_result, pred);
}

/// Copies the first key and value of each run of keys that are equal under `pred`, and returns both ends.
template <class Policy, class KeyIt, class ValueIt, class KeyOutputIt, class ValueOutputIt, class BinaryPredicate,
          class = detail::policy_call<Policy, KeyIt, ValueIt, KeyOutputIt, ValueOutputIt, BinaryPredicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<KeyOutputIt, ValueOutputIt>>
unique_by_key_copy(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first, KeyIt keys_last,
                   ValueIt values_first, KeyOutputIt keys_result, ValueOutputIt values_result, BinaryPredicate pred) {
  return detail::dispatch<detail::unique_by_key_copy_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                          detail::output<KeyOutputIt>, detail::output<ValueOutputIt>,
                          detail::callable<BinaryPredicate, 2>>(policy, keys_first, keys_last, values_first,
                                                                keys_result, values_result, pred);
}

IMPEL_NAMESPACE_END
