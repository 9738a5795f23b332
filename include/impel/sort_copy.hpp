/// \file
/// Stable sorts into another range, which leave their input as it is. On a GPU, a radix sort of plain numbers between
/// arrays of one type takes no longer than it does in place. Other sorts add the time of a copy.
///
/// - Defaults: the order is ascending.
/// - Preconditions: the outputs are mutable and readable. `comp` compares the elements of the output.
/// - Aliasing: the outputs must not overlap the inputs.
/// - Scratch: that of a sort in place.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// const impel::device_vector<int> v = {3, 1, 2};
/// impel::device_vector<int> sorted(3);
/// impel::sort_copy(v.begin(), v.end(), sorted.begin());
/// for (int x : sorted) std::cout << x << ' ';  // Prints: 1 2 3
/// ```
#pragma once

#include "detail/algorithms/sort_copy.hpp"

IMPEL_NAMESPACE_BEGIN

/// Writes the elements in sorted order, and returns the end of the output.
template <class Policy, class InputIt, class RandomIt, class Compare = less<iterator_value_t<RandomIt>>,
          class = detail::policy_call<Policy, InputIt, RandomIt, Compare>>
RandomIt
sort_copy(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, RandomIt result,
          Compare comp = {}) {
  return detail::dispatch_from_host<detail::sort_copy_algorithm, detail::input<InputIt>, detail::output<RandomIt>,
                                    detail::callable<Compare, 2>>(policy, first, last, result, comp);
}

/// Writes the elements in sorted order, and returns the end of the output.
template <class InputIt, class RandomIt, class Compare = less<iterator_value_t<RandomIt>>,
          class = detail::iterator_call<InputIt, RandomIt, Compare>>
RandomIt
sort_copy(InputIt first, InputIt last, RandomIt result, Compare comp = {}) {
  return impel::sort_copy(detail::system_for<InputIt, RandomIt>(), first, last, result, comp);
}

/// Writes the keys in sorted order, and each value with its key. Returns both ends.
template <class Policy, class KeyIt, class ValueIt, class KeyOutputIt, class ValueOutputIt,
          class Compare = less<iterator_value_t<KeyOutputIt>>,
          class = detail::policy_call<Policy, KeyIt, ValueIt, KeyOutputIt, ValueOutputIt, Compare>>
pair<KeyOutputIt, ValueOutputIt>
sort_by_key_copy(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first, KeyIt keys_last,
                 ValueIt values_first, KeyOutputIt keys_result, ValueOutputIt values_result, Compare comp = {}) {
  return detail::dispatch_from_host<detail::sort_by_key_copy_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                                    detail::output<KeyOutputIt>, detail::output<ValueOutputIt>,
                                    detail::callable<Compare, 2>>(policy, keys_first, keys_last, values_first,
                                                                  keys_result, values_result, comp);
}

/// Writes the keys in sorted order, and each value with its key. Returns both ends.
template <class KeyIt, class ValueIt, class KeyOutputIt, class ValueOutputIt,
          class Compare = less<iterator_value_t<KeyOutputIt>>,
          class = detail::iterator_call<KeyIt, ValueIt, KeyOutputIt, ValueOutputIt, Compare>>
pair<KeyOutputIt, ValueOutputIt>
sort_by_key_copy(KeyIt keys_first, KeyIt keys_last, ValueIt values_first, KeyOutputIt keys_result,
                 ValueOutputIt values_result, Compare comp = {}) {
  return impel::sort_by_key_copy(detail::system_for<KeyIt, ValueIt, KeyOutputIt, ValueOutputIt>(), keys_first,
                                 keys_last, values_first, keys_result, values_result, comp);
}

IMPEL_NAMESPACE_END
