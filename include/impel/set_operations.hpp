/// \file
/// Set operations on sorted ranges, which may hold duplicates, as in the standard library. The k-th copy of a key in
/// one range matches the k-th copy in the other. Where a matched pair is kept, the first range's element is the one
/// written. Each returns the end of its output, which is sorted.
///
/// - Defaults: the comparator is `<`.
/// - Preconditions: both ranges are sorted by the comparator, and the output has room.
/// - Aliasing: an output must not overlap an input.
/// - Scratch: up to 1 MiB, and a few bytes for each tile of input.
/// - Waiting: a call waits for its result, unless impel::into takes it.
///
/// ```cpp
/// impel::device_vector<int> a = {1, 2, 2, 5}, b = {2, 3, 5}, common(3);
/// common.erase(impel::set_intersection(a.begin(), a.end(), b.begin(), b.end(), common.begin()), common.end());
/// for (int x : common) std::cout << x << ' ';  // Prints: 2 5
/// ```
#pragma once

#include "detail/algorithms/set_operations.hpp"

IMPEL_NAMESPACE_BEGIN

/// Writes the elements that are in either of two ascending ranges.
template <class InputIt1, class InputIt2, class OutputIt, class = detail::iterator_call<InputIt1, InputIt2, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
set_union(InputIt1 first1, InputIt1 last1, InputIt2 first2, InputIt2 last2, OutputIt result) {
  return detail::dispatch<detail::set_union_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::output<OutputIt>, detail::less_than_comparable<InputIt1>>(
      detail::system_for<InputIt1, InputIt2, OutputIt>(), first1, last1, first2, last2, result);
}

/// Writes the elements that are in either of two ascending ranges.
template <class Policy, class InputIt1, class InputIt2, class OutputIt,
          class = detail::policy_call<Policy, InputIt1, InputIt2, OutputIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, OutputIt>
set_union(const detail::execution_policy_base<Policy>& policy, InputIt1 first1, InputIt1 last1, InputIt2 first2,
          InputIt2 last2, OutputIt result) {
  return detail::dispatch<detail::set_union_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::output<OutputIt>, detail::less_than_comparable<InputIt1>>(policy, first1, last1,
                                                                                            first2, last2, result);
}

/// Writes the elements that are in either of two ranges sorted by `comp`.
template <class InputIt1, class InputIt2, class OutputIt, class Compare,
          class = detail::iterator_call<InputIt1, InputIt2, OutputIt, Compare>>
IMPEL_HOST_DEVICE OutputIt
set_union(InputIt1 first1, InputIt1 last1, InputIt2 first2, InputIt2 last2, OutputIt result, Compare comp) {
  return detail::dispatch<detail::set_union_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::output<OutputIt>, detail::callable<Compare, 2>>(
      detail::system_for<InputIt1, InputIt2, OutputIt>(), first1, last1, first2, last2, result, comp);
}

/// Writes the elements that are in either of two ranges sorted by `comp`.
template <class Policy, class InputIt1, class InputIt2, class OutputIt, class Compare,
          class = detail::policy_call<Policy, InputIt1, InputIt2, OutputIt, Compare>>
IMPEL_HOST_DEVICE detail::result_t<Policy, OutputIt>
set_union(const detail::execution_policy_base<Policy>& policy, InputIt1 first1, InputIt1 last1, InputIt2 first2,
          InputIt2 last2, OutputIt result, Compare comp) {
  return detail::dispatch<detail::set_union_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::output<OutputIt>, detail::callable<Compare, 2>>(policy, first1, last1, first2, last2,
                                                                                  result, comp);
}

/// Writes the elements that are in both of two ascending ranges.
template <class InputIt1, class InputIt2, class OutputIt, class = detail::iterator_call<InputIt1, InputIt2, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
set_intersection(InputIt1 first1, InputIt1 last1, InputIt2 first2, InputIt2 last2, OutputIt result) {
  return detail::dispatch<detail::set_intersection_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::output<OutputIt>, detail::less_than_comparable<InputIt1>>(
      detail::system_for<InputIt1, InputIt2, OutputIt>(), first1, last1, first2, last2, result);
}

/// Writes the elements that are in both of two ascending ranges.
template <class Policy, class InputIt1, class InputIt2, class OutputIt,
          class = detail::policy_call<Policy, InputIt1, InputIt2, OutputIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, OutputIt>
set_intersection(const detail::execution_policy_base<Policy>& policy, InputIt1 first1, InputIt1 last1, InputIt2 first2,
                 InputIt2 last2, OutputIt result) {
  return detail::dispatch<detail::set_intersection_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::output<OutputIt>, detail::less_than_comparable<InputIt1>>(policy, first1, last1,
                                                                                            first2, last2, result);
}

/// Writes the elements that are in both of two ranges sorted by `comp`.
template <class InputIt1, class InputIt2, class OutputIt, class Compare,
          class = detail::iterator_call<InputIt1, InputIt2, OutputIt, Compare>>
IMPEL_HOST_DEVICE OutputIt
set_intersection(InputIt1 first1, InputIt1 last1, InputIt2 first2, InputIt2 last2, OutputIt result, Compare comp) {
  return detail::dispatch<detail::set_intersection_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::output<OutputIt>, detail::callable<Compare, 2>>(
      detail::system_for<InputIt1, InputIt2, OutputIt>(), first1, last1, first2, last2, result, comp);
}

/// Writes the elements that are in both of two ranges sorted by `comp`.
template <class Policy, class InputIt1, class InputIt2, class OutputIt, class Compare,
          class = detail::policy_call<Policy, InputIt1, InputIt2, OutputIt, Compare>>
IMPEL_HOST_DEVICE detail::result_t<Policy, OutputIt>
set_intersection(const detail::execution_policy_base<Policy>& policy, InputIt1 first1, InputIt1 last1, InputIt2 first2,
                 InputIt2 last2, OutputIt result, Compare comp) {
  return detail::dispatch<detail::set_intersection_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::output<OutputIt>, detail::callable<Compare, 2>>(policy, first1, last1, first2, last2,
                                                                                  result, comp);
}

/// Writes the elements that are only in the first of two ascending ranges.
template <class InputIt1, class InputIt2, class OutputIt, class = detail::iterator_call<InputIt1, InputIt2, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
set_difference(InputIt1 first1, InputIt1 last1, InputIt2 first2, InputIt2 last2, OutputIt result) {
  return detail::dispatch<detail::set_difference_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::output<OutputIt>, detail::less_than_comparable<InputIt1>>(
      detail::system_for<InputIt1, InputIt2, OutputIt>(), first1, last1, first2, last2, result);
}

/// Writes the elements that are only in the first of two ascending ranges.
template <class Policy, class InputIt1, class InputIt2, class OutputIt,
          class = detail::policy_call<Policy, InputIt1, InputIt2, OutputIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, OutputIt>
set_difference(const detail::execution_policy_base<Policy>& policy, InputIt1 first1, InputIt1 last1, InputIt2 first2,
               InputIt2 last2, OutputIt result) {
  return detail::dispatch<detail::set_difference_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::output<OutputIt>, detail::less_than_comparable<InputIt1>>(policy, first1, last1,
                                                                                            first2, last2, result);
}

/// Writes the elements that are only in the first of two ranges sorted by `comp`.
template <class InputIt1, class InputIt2, class OutputIt, class Compare,
          class = detail::iterator_call<InputIt1, InputIt2, OutputIt, Compare>>
IMPEL_HOST_DEVICE OutputIt
set_difference(InputIt1 first1, InputIt1 last1, InputIt2 first2, InputIt2 last2, OutputIt result, Compare comp) {
  return detail::dispatch<detail::set_difference_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::output<OutputIt>, detail::callable<Compare, 2>>(
      detail::system_for<InputIt1, InputIt2, OutputIt>(), first1, last1, first2, last2, result, comp);
}

/// Writes the elements that are only in the first of two ranges sorted by `comp`.
template <class Policy, class InputIt1, class InputIt2, class OutputIt, class Compare,
          class = detail::policy_call<Policy, InputIt1, InputIt2, OutputIt, Compare>>
IMPEL_HOST_DEVICE detail::result_t<Policy, OutputIt>
set_difference(const detail::execution_policy_base<Policy>& policy, InputIt1 first1, InputIt1 last1, InputIt2 first2,
               InputIt2 last2, OutputIt result, Compare comp) {
  return detail::dispatch<detail::set_difference_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::output<OutputIt>, detail::callable<Compare, 2>>(policy, first1, last1, first2, last2,
                                                                                  result, comp);
}

/// Writes the elements that are in only one of two ascending ranges.
template <class InputIt1, class InputIt2, class OutputIt, class = detail::iterator_call<InputIt1, InputIt2, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
set_symmetric_difference(InputIt1 first1, InputIt1 last1, InputIt2 first2, InputIt2 last2, OutputIt result) {
  return detail::dispatch<detail::set_symmetric_difference_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::output<OutputIt>, detail::less_than_comparable<InputIt1>>(
      detail::system_for<InputIt1, InputIt2, OutputIt>(), first1, last1, first2, last2, result);
}

/// Writes the elements that are in only one of two ascending ranges.
template <class Policy, class InputIt1, class InputIt2, class OutputIt,
          class = detail::policy_call<Policy, InputIt1, InputIt2, OutputIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, OutputIt>
set_symmetric_difference(const detail::execution_policy_base<Policy>& policy, InputIt1 first1, InputIt1 last1,
                         InputIt2 first2, InputIt2 last2, OutputIt result) {
  return detail::dispatch<detail::set_symmetric_difference_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::output<OutputIt>, detail::less_than_comparable<InputIt1>>(policy, first1, last1,
                                                                                            first2, last2, result);
}

/// Writes the elements that are in only one of two ranges sorted by `comp`.
template <class InputIt1, class InputIt2, class OutputIt, class Compare,
          class = detail::iterator_call<InputIt1, InputIt2, OutputIt, Compare>>
IMPEL_HOST_DEVICE OutputIt
set_symmetric_difference(InputIt1 first1, InputIt1 last1, InputIt2 first2, InputIt2 last2, OutputIt result,
                         Compare comp) {
  return detail::dispatch<detail::set_symmetric_difference_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::output<OutputIt>, detail::callable<Compare, 2>>(
      detail::system_for<InputIt1, InputIt2, OutputIt>(), first1, last1, first2, last2, result, comp);
}

/// Writes the elements that are in only one of two ranges sorted by `comp`.
template <class Policy, class InputIt1, class InputIt2, class OutputIt, class Compare,
          class = detail::policy_call<Policy, InputIt1, InputIt2, OutputIt, Compare>>
IMPEL_HOST_DEVICE detail::result_t<Policy, OutputIt>
set_symmetric_difference(const detail::execution_policy_base<Policy>& policy, InputIt1 first1, InputIt1 last1,
                         InputIt2 first2, InputIt2 last2, OutputIt result, Compare comp) {
  return detail::dispatch<detail::set_symmetric_difference_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::output<OutputIt>, detail::callable<Compare, 2>>(policy, first1, last1, first2, last2,
                                                                                  result, comp);
}

/// Writes the keys that are in either of two ascending ranges, with their values.
template <class KeyIt1, class KeyIt2, class ValueIt1, class ValueIt2, class KeyOutputIt, class ValueOutputIt,
          class = detail::iterator_call<KeyIt1, KeyIt2, ValueIt1, ValueIt2, KeyOutputIt, ValueOutputIt>>
IMPEL_HOST_DEVICE pair<KeyOutputIt, ValueOutputIt>
set_union_by_key(KeyIt1 keys_first1, KeyIt1 keys_last1, KeyIt2 keys_first2, KeyIt2 keys_last2, ValueIt1 values_first1,
                 ValueIt2 values_first2, KeyOutputIt keys_result, ValueOutputIt values_result) {
  return detail::dispatch<detail::set_union_by_key_algorithm, detail::input<KeyIt1>, detail::input<KeyIt2>,
                          detail::input<ValueIt1>, detail::input<ValueIt2>, detail::output<KeyOutputIt>,
                          detail::output<ValueOutputIt>, detail::less_than_comparable<KeyIt1>>(
      detail::system_for<KeyIt1, KeyIt2, ValueIt1, ValueIt2, KeyOutputIt, ValueOutputIt>(), keys_first1, keys_last1,
      keys_first2, keys_last2, values_first1, values_first2, keys_result, values_result);
}

/// Writes the keys that are in either of two ascending ranges, with their values.
template <class Policy, class KeyIt1, class KeyIt2, class ValueIt1, class ValueIt2, class KeyOutputIt,
          class ValueOutputIt,
          class = detail::policy_call<Policy, KeyIt1, KeyIt2, ValueIt1, ValueIt2, KeyOutputIt, ValueOutputIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<KeyOutputIt, ValueOutputIt>>
set_union_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt1 keys_first1, KeyIt1 keys_last1,
                 KeyIt2 keys_first2, KeyIt2 keys_last2, ValueIt1 values_first1, ValueIt2 values_first2,
                 KeyOutputIt keys_result, ValueOutputIt values_result) {
  return detail::dispatch<detail::set_union_by_key_algorithm, detail::input<KeyIt1>, detail::input<KeyIt2>,
                          detail::input<ValueIt1>, detail::input<ValueIt2>, detail::output<KeyOutputIt>,
                          detail::output<ValueOutputIt>, detail::less_than_comparable<KeyIt1>>(
      policy, keys_first1, keys_last1, keys_first2, keys_last2, values_first1, values_first2, keys_result,
      values_result);
}

/// Writes the keys that are in either of two ranges sorted by `comp`, with their values.
template <class KeyIt1, class KeyIt2, class ValueIt1, class ValueIt2, class KeyOutputIt, class ValueOutputIt,
          class Compare,
          class = detail::iterator_call<KeyIt1, KeyIt2, ValueIt1, ValueIt2, KeyOutputIt, ValueOutputIt, Compare>>
IMPEL_HOST_DEVICE pair<KeyOutputIt, ValueOutputIt>
set_union_by_key(KeyIt1 keys_first1, KeyIt1 keys_last1, KeyIt2 keys_first2, KeyIt2 keys_last2, ValueIt1 values_first1,
                 ValueIt2 values_first2, KeyOutputIt keys_result, ValueOutputIt values_result, Compare comp) {
  return detail::dispatch<detail::set_union_by_key_algorithm, detail::input<KeyIt1>, detail::input<KeyIt2>,
                          detail::input<ValueIt1>, detail::input<ValueIt2>, detail::output<KeyOutputIt>,
                          detail::output<ValueOutputIt>, detail::callable<Compare, 2>>(
      detail::system_for<KeyIt1, KeyIt2, ValueIt1, ValueIt2, KeyOutputIt, ValueOutputIt>(), keys_first1, keys_last1,
      keys_first2, keys_last2, values_first1, values_first2, keys_result, values_result, comp);
}

/// Writes the keys that are in either of two ranges sorted by `comp`, with their values.
template <class Policy, class KeyIt1, class KeyIt2, class ValueIt1, class ValueIt2, class KeyOutputIt,
          class ValueOutputIt, class Compare,
          class = detail::policy_call<Policy, KeyIt1, KeyIt2, ValueIt1, ValueIt2, KeyOutputIt, ValueOutputIt, Compare>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<KeyOutputIt, ValueOutputIt>>
set_union_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt1 keys_first1, KeyIt1 keys_last1,
                 KeyIt2 keys_first2, KeyIt2 keys_last2, ValueIt1 values_first1, ValueIt2 values_first2,
                 KeyOutputIt keys_result, ValueOutputIt values_result, Compare comp) {
  return detail::dispatch<detail::set_union_by_key_algorithm, detail::input<KeyIt1>, detail::input<KeyIt2>,
                          detail::input<ValueIt1>, detail::input<ValueIt2>, detail::output<KeyOutputIt>,
                          detail::output<ValueOutputIt>, detail::callable<Compare, 2>>(
      policy, keys_first1, keys_last1, keys_first2, keys_last2, values_first1, values_first2, keys_result,
      values_result, comp);
}

/// Writes the keys that are in both of two ascending ranges, with the values of the first.
template <class KeyIt1, class KeyIt2, class ValueIt1, class KeyOutputIt, class ValueOutputIt,
          class = detail::iterator_call<KeyIt1, KeyIt2, ValueIt1, KeyOutputIt, ValueOutputIt>>
IMPEL_HOST_DEVICE pair<KeyOutputIt, ValueOutputIt>
set_intersection_by_key(KeyIt1 keys_first1, KeyIt1 keys_last1, KeyIt2 keys_first2, KeyIt2 keys_last2,
                        ValueIt1 values_first1, KeyOutputIt keys_result, ValueOutputIt values_result) {
  return detail::dispatch<detail::set_intersection_by_key_algorithm, detail::input<KeyIt1>, detail::input<KeyIt2>,
                          detail::input<ValueIt1>, detail::output<KeyOutputIt>, detail::output<ValueOutputIt>,
                          detail::less_than_comparable<KeyIt1>>(
      detail::system_for<KeyIt1, KeyIt2, ValueIt1, KeyOutputIt, ValueOutputIt>(), keys_first1, keys_last1, keys_first2,
      keys_last2, values_first1, keys_result, values_result);
}

/// Writes the keys that are in both of two ascending ranges, with the values of the first.
template <class Policy, class KeyIt1, class KeyIt2, class ValueIt1, class KeyOutputIt, class ValueOutputIt,
          class = detail::policy_call<Policy, KeyIt1, KeyIt2, ValueIt1, KeyOutputIt, ValueOutputIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<KeyOutputIt, ValueOutputIt>>
set_intersection_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt1 keys_first1, KeyIt1 keys_last1,
                        KeyIt2 keys_first2, KeyIt2 keys_last2, ValueIt1 values_first1, KeyOutputIt keys_result,
                        ValueOutputIt values_result) {
  return detail::dispatch<detail::set_intersection_by_key_algorithm, detail::input<KeyIt1>, detail::input<KeyIt2>,
                          detail::input<ValueIt1>, detail::output<KeyOutputIt>, detail::output<ValueOutputIt>,
                          detail::less_than_comparable<KeyIt1>>(policy, keys_first1, keys_last1, keys_first2,
                                                                keys_last2, values_first1, keys_result, values_result);
}

/// Writes the keys that are in both of two ranges sorted by `comp`, with the values of the first.
template <class KeyIt1, class KeyIt2, class ValueIt1, class KeyOutputIt, class ValueOutputIt, class Compare,
          class = detail::iterator_call<KeyIt1, KeyIt2, ValueIt1, KeyOutputIt, ValueOutputIt, Compare>>
IMPEL_HOST_DEVICE pair<KeyOutputIt, ValueOutputIt>
set_intersection_by_key(KeyIt1 keys_first1, KeyIt1 keys_last1, KeyIt2 keys_first2, KeyIt2 keys_last2,
                        ValueIt1 values_first1, KeyOutputIt keys_result, ValueOutputIt values_result, Compare comp) {
  return detail::dispatch<detail::set_intersection_by_key_algorithm, detail::input<KeyIt1>, detail::input<KeyIt2>,
                          detail::input<ValueIt1>, detail::output<KeyOutputIt>, detail::output<ValueOutputIt>,
                          detail::callable<Compare, 2>>(
      detail::system_for<KeyIt1, KeyIt2, ValueIt1, KeyOutputIt, ValueOutputIt>(), keys_first1, keys_last1, keys_first2,
      keys_last2, values_first1, keys_result, values_result, comp);
}

/// Writes the keys that are in both of two ranges sorted by `comp`, with the values of the first.
template <class Policy, class KeyIt1, class KeyIt2, class ValueIt1, class KeyOutputIt, class ValueOutputIt,
          class Compare,
          class = detail::policy_call<Policy, KeyIt1, KeyIt2, ValueIt1, KeyOutputIt, ValueOutputIt, Compare>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<KeyOutputIt, ValueOutputIt>>
set_intersection_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt1 keys_first1, KeyIt1 keys_last1,
                        KeyIt2 keys_first2, KeyIt2 keys_last2, ValueIt1 values_first1, KeyOutputIt keys_result,
                        ValueOutputIt values_result, Compare comp) {
  return detail::dispatch<detail::set_intersection_by_key_algorithm, detail::input<KeyIt1>, detail::input<KeyIt2>,
                          detail::input<ValueIt1>, detail::output<KeyOutputIt>, detail::output<ValueOutputIt>,
                          detail::callable<Compare, 2>>(policy, keys_first1, keys_last1, keys_first2, keys_last2,
                                                        values_first1, keys_result, values_result, comp);
}

/// Writes the keys that are only in the first of two ascending ranges, with their values.
template <class KeyIt1, class KeyIt2, class ValueIt1, class ValueIt2, class KeyOutputIt, class ValueOutputIt,
          class = detail::iterator_call<KeyIt1, KeyIt2, ValueIt1, ValueIt2, KeyOutputIt, ValueOutputIt>>
IMPEL_HOST_DEVICE pair<KeyOutputIt, ValueOutputIt>
set_difference_by_key(KeyIt1 keys_first1, KeyIt1 keys_last1, KeyIt2 keys_first2, KeyIt2 keys_last2,
                      ValueIt1 values_first1, ValueIt2 values_first2, KeyOutputIt keys_result,
                      ValueOutputIt values_result) {
  return detail::dispatch<detail::set_difference_by_key_algorithm, detail::input<KeyIt1>, detail::input<KeyIt2>,
                          detail::input<ValueIt1>, detail::input<ValueIt2>, detail::output<KeyOutputIt>,
                          detail::output<ValueOutputIt>, detail::less_than_comparable<KeyIt1>>(
      detail::system_for<KeyIt1, KeyIt2, ValueIt1, ValueIt2, KeyOutputIt, ValueOutputIt>(), keys_first1, keys_last1,
      keys_first2, keys_last2, values_first1, values_first2, keys_result, values_result);
}

/// Writes the keys that are only in the first of two ascending ranges, with their values.
template <class Policy, class KeyIt1, class KeyIt2, class ValueIt1, class ValueIt2, class KeyOutputIt,
          class ValueOutputIt,
          class = detail::policy_call<Policy, KeyIt1, KeyIt2, ValueIt1, ValueIt2, KeyOutputIt, ValueOutputIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<KeyOutputIt, ValueOutputIt>>
set_difference_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt1 keys_first1, KeyIt1 keys_last1,
                      KeyIt2 keys_first2, KeyIt2 keys_last2, ValueIt1 values_first1, ValueIt2 values_first2,
                      KeyOutputIt keys_result, ValueOutputIt values_result) {
  return detail::dispatch<detail::set_difference_by_key_algorithm, detail::input<KeyIt1>, detail::input<KeyIt2>,
                          detail::input<ValueIt1>, detail::input<ValueIt2>, detail::output<KeyOutputIt>,
                          detail::output<ValueOutputIt>, detail::less_than_comparable<KeyIt1>>(
      policy, keys_first1, keys_last1, keys_first2, keys_last2, values_first1, values_first2, keys_result,
      values_result);
}

/// Writes the keys that are only in the first of two ranges sorted by `comp`, with their values.
template <class KeyIt1, class KeyIt2, class ValueIt1, class ValueIt2, class KeyOutputIt, class ValueOutputIt,
          class Compare,
          class = detail::iterator_call<KeyIt1, KeyIt2, ValueIt1, ValueIt2, KeyOutputIt, ValueOutputIt, Compare>>
IMPEL_HOST_DEVICE pair<KeyOutputIt, ValueOutputIt>
set_difference_by_key(KeyIt1 keys_first1, KeyIt1 keys_last1, KeyIt2 keys_first2, KeyIt2 keys_last2,
                      ValueIt1 values_first1, ValueIt2 values_first2, KeyOutputIt keys_result,
                      ValueOutputIt values_result, Compare comp) {
  return detail::dispatch<detail::set_difference_by_key_algorithm, detail::input<KeyIt1>, detail::input<KeyIt2>,
                          detail::input<ValueIt1>, detail::input<ValueIt2>, detail::output<KeyOutputIt>,
                          detail::output<ValueOutputIt>, detail::callable<Compare, 2>>(
      detail::system_for<KeyIt1, KeyIt2, ValueIt1, ValueIt2, KeyOutputIt, ValueOutputIt>(), keys_first1, keys_last1,
      keys_first2, keys_last2, values_first1, values_first2, keys_result, values_result, comp);
}

/// Writes the keys that are only in the first of two ranges sorted by `comp`, with their values.
template <class Policy, class KeyIt1, class KeyIt2, class ValueIt1, class ValueIt2, class KeyOutputIt,
          class ValueOutputIt, class Compare,
          class = detail::policy_call<Policy, KeyIt1, KeyIt2, ValueIt1, ValueIt2, KeyOutputIt, ValueOutputIt, Compare>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<KeyOutputIt, ValueOutputIt>>
set_difference_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt1 keys_first1, KeyIt1 keys_last1,
                      KeyIt2 keys_first2, KeyIt2 keys_last2, ValueIt1 values_first1, ValueIt2 values_first2,
                      KeyOutputIt keys_result, ValueOutputIt values_result, Compare comp) {
  return detail::dispatch<detail::set_difference_by_key_algorithm, detail::input<KeyIt1>, detail::input<KeyIt2>,
                          detail::input<ValueIt1>, detail::input<ValueIt2>, detail::output<KeyOutputIt>,
                          detail::output<ValueOutputIt>, detail::callable<Compare, 2>>(
      policy, keys_first1, keys_last1, keys_first2, keys_last2, values_first1, values_first2, keys_result,
      values_result, comp);
}

/// Writes the keys that are in only one of two ascending ranges, with their values.
template <class KeyIt1, class KeyIt2, class ValueIt1, class ValueIt2, class KeyOutputIt, class ValueOutputIt,
          class = detail::iterator_call<KeyIt1, KeyIt2, ValueIt1, ValueIt2, KeyOutputIt, ValueOutputIt>>
IMPEL_HOST_DEVICE pair<KeyOutputIt, ValueOutputIt>
set_symmetric_difference_by_key(KeyIt1 keys_first1, KeyIt1 keys_last1, KeyIt2 keys_first2, KeyIt2 keys_last2,
                                ValueIt1 values_first1, ValueIt2 values_first2, KeyOutputIt keys_result,
                                ValueOutputIt values_result) {
  return detail::dispatch<detail::set_symmetric_difference_by_key_algorithm, detail::input<KeyIt1>,
                          detail::input<KeyIt2>, detail::input<ValueIt1>, detail::input<ValueIt2>,
                          detail::output<KeyOutputIt>, detail::output<ValueOutputIt>,
                          detail::less_than_comparable<KeyIt1>>(
      detail::system_for<KeyIt1, KeyIt2, ValueIt1, ValueIt2, KeyOutputIt, ValueOutputIt>(), keys_first1, keys_last1,
      keys_first2, keys_last2, values_first1, values_first2, keys_result, values_result);
}

/// Writes the keys that are in only one of two ascending ranges, with their values.
template <class Policy, class KeyIt1, class KeyIt2, class ValueIt1, class ValueIt2, class KeyOutputIt,
          class ValueOutputIt,
          class = detail::policy_call<Policy, KeyIt1, KeyIt2, ValueIt1, ValueIt2, KeyOutputIt, ValueOutputIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<KeyOutputIt, ValueOutputIt>>
set_symmetric_difference_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt1 keys_first1,
                                KeyIt1 keys_last1, KeyIt2 keys_first2, KeyIt2 keys_last2, ValueIt1 values_first1,
                                ValueIt2 values_first2, KeyOutputIt keys_result, ValueOutputIt values_result) {
  return detail::dispatch<detail::set_symmetric_difference_by_key_algorithm, detail::input<KeyIt1>,
                          detail::input<KeyIt2>, detail::input<ValueIt1>, detail::input<ValueIt2>,
                          detail::output<KeyOutputIt>, detail::output<ValueOutputIt>,
                          detail::less_than_comparable<KeyIt1>>(policy, keys_first1, keys_last1, keys_first2,
                                                                keys_last2, values_first1, values_first2, keys_result,
                                                                values_result);
}

/// Writes the keys that are in only one of two ranges sorted by `comp`, with their values.
template <class KeyIt1, class KeyIt2, class ValueIt1, class ValueIt2, class KeyOutputIt, class ValueOutputIt,
          class Compare,
          class = detail::iterator_call<KeyIt1, KeyIt2, ValueIt1, ValueIt2, KeyOutputIt, ValueOutputIt, Compare>>
IMPEL_HOST_DEVICE pair<KeyOutputIt, ValueOutputIt>
set_symmetric_difference_by_key(KeyIt1 keys_first1, KeyIt1 keys_last1, KeyIt2 keys_first2, KeyIt2 keys_last2,
                                ValueIt1 values_first1, ValueIt2 values_first2, KeyOutputIt keys_result,
                                ValueOutputIt values_result, Compare comp) {
  return detail::dispatch<detail::set_symmetric_difference_by_key_algorithm, detail::input<KeyIt1>,
                          detail::input<KeyIt2>, detail::input<ValueIt1>, detail::input<ValueIt2>,
                          detail::output<KeyOutputIt>, detail::output<ValueOutputIt>, detail::callable<Compare, 2>>(
      detail::system_for<KeyIt1, KeyIt2, ValueIt1, ValueIt2, KeyOutputIt, ValueOutputIt>(), keys_first1, keys_last1,
      keys_first2, keys_last2, values_first1, values_first2, keys_result, values_result, comp);
}

/// Writes the keys that are in only one of two ranges sorted by `comp`, with their values.
template <class Policy, class KeyIt1, class KeyIt2, class ValueIt1, class ValueIt2, class KeyOutputIt,
          class ValueOutputIt, class Compare,
          class = detail::policy_call<Policy, KeyIt1, KeyIt2, ValueIt1, ValueIt2, KeyOutputIt, ValueOutputIt, Compare>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<KeyOutputIt, ValueOutputIt>>
set_symmetric_difference_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt1 keys_first1,
                                KeyIt1 keys_last1, KeyIt2 keys_first2, KeyIt2 keys_last2, ValueIt1 values_first1,
                                ValueIt2 values_first2, KeyOutputIt keys_result, ValueOutputIt values_result,
                                Compare comp) {
  return detail::dispatch<detail::set_symmetric_difference_by_key_algorithm, detail::input<KeyIt1>,
                          detail::input<KeyIt2>, detail::input<ValueIt1>, detail::input<ValueIt2>,
                          detail::output<KeyOutputIt>, detail::output<ValueOutputIt>, detail::callable<Compare, 2>>(
      policy, keys_first1, keys_last1, keys_first2, keys_last2, values_first1, values_first2, keys_result,
      values_result, comp);
}

IMPEL_NAMESPACE_END
