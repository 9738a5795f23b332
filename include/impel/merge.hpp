/// \file
/// Stable merges of two sorted ranges. Of equal keys, those of the first range come first. Each returns the end of its
/// output.
///
/// - Defaults: the order is ascending.
/// - Preconditions: both ranges are sorted by the comparator, and the output has room for both.
/// - Aliasing: an output must not overlap an input.
/// - Scratch: up to 1 MiB, and a few bytes for each tile of input.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// impel::device_vector<int> a = {1, 4, 9}, b = {2, 4}, both(5);
/// impel::merge(a.begin(), a.end(), b.begin(), b.end(), both.begin());
/// for (int x : both) std::cout << x << ' ';  // Prints: 1 2 4 4 9
/// ```
#pragma once

#include "detail/algorithms/merge.hpp"

IMPEL_NAMESPACE_BEGIN

/// Merges two ascending ranges into one.
template <class InputIt1, class InputIt2, class OutputIt, class = detail::iterator_call<InputIt1, InputIt2, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
merge(InputIt1 first1, InputIt1 last1, InputIt2 first2, InputIt2 last2, OutputIt result) {
  return detail::dispatch<detail::merge_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::output<OutputIt>, detail::less_than_comparable<InputIt1>>(
      detail::system_for<InputIt1, InputIt2, OutputIt>(), first1, last1, first2, last2, result);
}

/// Merges two ascending ranges into one.
template <class Policy, class InputIt1, class InputIt2, class OutputIt,
          class = detail::policy_call<Policy, InputIt1, InputIt2, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
merge(const detail::execution_policy_base<Policy>& policy, InputIt1 first1, InputIt1 last1, InputIt2 first2,
      InputIt2 last2, OutputIt result) {
  return detail::dispatch<detail::merge_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::output<OutputIt>, detail::less_than_comparable<InputIt1>>(policy, first1, last1,
                                                                                            first2, last2, result);
}

/// Merges two ranges sorted by `comp` into one.
template <class InputIt1, class InputIt2, class OutputIt, class Compare,
          class = detail::iterator_call<InputIt1, InputIt2, OutputIt, Compare>>
IMPEL_HOST_DEVICE OutputIt
merge(InputIt1 first1, InputIt1 last1, InputIt2 first2, InputIt2 last2, OutputIt result, Compare comp) {
  return detail::dispatch<detail::merge_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::output<OutputIt>, detail::callable<Compare, 2>>(
      detail::system_for<InputIt1, InputIt2, OutputIt>(), first1, last1, first2, last2, result, comp);
}

/// Merges two ranges sorted by `comp` into one.
template <class Policy, class InputIt1, class InputIt2, class OutputIt, class Compare,
          class = detail::policy_call<Policy, InputIt1, InputIt2, OutputIt, Compare>>
IMPEL_HOST_DEVICE OutputIt
merge(const detail::execution_policy_base<Policy>& policy, InputIt1 first1, InputIt1 last1, InputIt2 first2,
      InputIt2 last2, OutputIt result, Compare comp) {
  return detail::dispatch<detail::merge_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::output<OutputIt>, detail::callable<Compare, 2>>(policy, first1, last1, first2, last2,
                                                                                  result, comp);
}

/// Merges the keys of two ascending ranges, and moves each value with its key.
template <class KeyIt1, class KeyIt2, class ValueIt1, class ValueIt2, class KeyOutputIt, class ValueOutputIt,
          class = detail::iterator_call<KeyIt1, KeyIt2, ValueIt1, ValueIt2, KeyOutputIt, ValueOutputIt>>
IMPEL_HOST_DEVICE pair<KeyOutputIt, ValueOutputIt>
merge_by_key(KeyIt1 keys_first1, KeyIt1 keys_last1, KeyIt2 keys_first2, KeyIt2 keys_last2, ValueIt1 values_first1,
             ValueIt2 values_first2, KeyOutputIt keys_result, ValueOutputIt values_result) {
  return detail::dispatch<detail::merge_by_key_algorithm, detail::input<KeyIt1>, detail::input<KeyIt2>,
                          detail::input<ValueIt1>, detail::input<ValueIt2>, detail::output<KeyOutputIt>,
                          detail::output<ValueOutputIt>, detail::less_than_comparable<KeyIt1>>(
      detail::system_for<KeyIt1, KeyIt2, ValueIt1, ValueIt2, KeyOutputIt, ValueOutputIt>(), keys_first1, keys_last1,
      keys_first2, keys_last2, values_first1, values_first2, keys_result, values_result);
}

/// Merges the keys of two ascending ranges, and moves each value with its key.
template <class Policy, class KeyIt1, class KeyIt2, class ValueIt1, class ValueIt2, class KeyOutputIt,
          class ValueOutputIt,
          class = detail::policy_call<Policy, KeyIt1, KeyIt2, ValueIt1, ValueIt2, KeyOutputIt, ValueOutputIt>>
IMPEL_HOST_DEVICE pair<KeyOutputIt, ValueOutputIt>
merge_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt1 keys_first1, KeyIt1 keys_last1,
             KeyIt2 keys_first2, KeyIt2 keys_last2, ValueIt1 values_first1, ValueIt2 values_first2,
             KeyOutputIt keys_result, ValueOutputIt values_result) {
  return detail::dispatch<detail::merge_by_key_algorithm, detail::input<KeyIt1>, detail::input<KeyIt2>,
                          detail::input<ValueIt1>, detail::input<ValueIt2>, detail::output<KeyOutputIt>,
                          detail::output<ValueOutputIt>, detail::less_than_comparable<KeyIt1>>(
      policy, keys_first1, keys_last1, keys_first2, keys_last2, values_first1, values_first2, keys_result,
      values_result);
}

/// Merges the keys of two ranges sorted by `comp`, and moves each value with its key.
template <class KeyIt1, class KeyIt2, class ValueIt1, class ValueIt2, class KeyOutputIt, class ValueOutputIt,
          class Compare,
          class = detail::iterator_call<KeyIt1, KeyIt2, ValueIt1, ValueIt2, KeyOutputIt, ValueOutputIt, Compare>>
IMPEL_HOST_DEVICE pair<KeyOutputIt, ValueOutputIt>
merge_by_key(KeyIt1 keys_first1, KeyIt1 keys_last1, KeyIt2 keys_first2, KeyIt2 keys_last2, ValueIt1 values_first1,
             ValueIt2 values_first2, KeyOutputIt keys_result, ValueOutputIt values_result, Compare comp) {
  return detail::dispatch<detail::merge_by_key_algorithm, detail::input<KeyIt1>, detail::input<KeyIt2>,
                          detail::input<ValueIt1>, detail::input<ValueIt2>, detail::output<KeyOutputIt>,
                          detail::output<ValueOutputIt>, detail::callable<Compare, 2>>(
      detail::system_for<KeyIt1, KeyIt2, ValueIt1, ValueIt2, KeyOutputIt, ValueOutputIt>(), keys_first1, keys_last1,
      keys_first2, keys_last2, values_first1, values_first2, keys_result, values_result, comp);
}

/// Merges the keys of two ranges sorted by `comp`, and moves each value with its key.
template <class Policy, class KeyIt1, class KeyIt2, class ValueIt1, class ValueIt2, class KeyOutputIt,
          class ValueOutputIt, class Compare,
          class = detail::policy_call<Policy, KeyIt1, KeyIt2, ValueIt1, ValueIt2, KeyOutputIt, ValueOutputIt, Compare>>
IMPEL_HOST_DEVICE pair<KeyOutputIt, ValueOutputIt>
merge_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt1 keys_first1, KeyIt1 keys_last1,
             KeyIt2 keys_first2, KeyIt2 keys_last2, ValueIt1 values_first1, ValueIt2 values_first2,
             KeyOutputIt keys_result, ValueOutputIt values_result, Compare comp) {
  return detail::dispatch<detail::merge_by_key_algorithm, detail::input<KeyIt1>, detail::input<KeyIt2>,
                          detail::input<ValueIt1>, detail::input<ValueIt2>, detail::output<KeyOutputIt>,
                          detail::output<ValueOutputIt>, detail::callable<Compare, 2>>(
      policy, keys_first1, keys_last1, keys_first2, keys_last2, values_first1, values_first2, keys_result,
      values_result, comp);
}

IMPEL_NAMESPACE_END
