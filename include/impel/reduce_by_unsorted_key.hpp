/// \file
/// A reduction of the values of each distinct key, for keys in any order. It gives what stable_sort_by_key and then
/// reduce_by_key would, but leaves its input alone. Sums, minima and maxima of numbers have the promises of
/// <impel/scatter_reduce.hpp>, so their bits depend neither on the backend nor on the order of the input. They need no
/// sort if the keys are integers, the order is ascending, and the range of the keys is at most twice the number of
/// elements.
///
/// Two keys are equal if neither is before the other under `comp`. Under `less` and `greater`, all NaNs are one key,
/// which is the greatest. Numbers are combined in the type of op(values_result[0], values_first[0]).
///
/// - Defaults: the operator is plus, and the keys come out in ascending order.
/// - Preconditions: the operator is associative, and the outputs have room for the distinct keys.
/// - Aliasing: the outputs may be the inputs.
/// - Scratch: a total and up to 4 bytes for each integer that the keys span, and that of scatter_reduce. A sort takes a
///   copy of the input, that of a sort of it, and a position and a total for each element.
/// - Waiting: it always waits, so a graph cannot capture it.
///
/// ```cpp
/// impel::device_vector<int> day = {4, 1, 4, 1}, sales = {3, 5, 3, 2}, days(2), totals(2);
/// impel::reduce_by_unsorted_key(day.begin(), day.end(), sales.begin(), days.begin(), totals.begin());
/// for (int i = 0; i < 2; ++i) std::cout << days[i] << ':' << totals[i] << ' ';  // Prints: 1:7 4:6
/// ```
#pragma once

#include "detail/algorithms/reduce_by_unsorted_key.hpp"

IMPEL_NAMESPACE_BEGIN

/// Writes each distinct key, in ascending order, and the total of its values. Returns the ends of the outputs.
template <class Policy, class KeyIt, class ValueIt, class KeyOutputIt, class ValueOutputIt, class BinaryOp = plus<>,
          class Compare = less<iterator_value_t<KeyIt>>,
          class = detail::policy_call<Policy, KeyIt, ValueIt, KeyOutputIt, ValueOutputIt, BinaryOp, Compare>>
pair<KeyOutputIt, ValueOutputIt>
reduce_by_unsorted_key(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first, KeyIt keys_last,
                       ValueIt values_first, KeyOutputIt keys_result, ValueOutputIt values_result, BinaryOp op = {},
                       Compare comp = {}) {
  return detail::dispatch_from_host<detail::reduce_by_unsorted_key_algorithm, detail::input<KeyIt>,
                                    detail::input<ValueIt>, detail::output<KeyOutputIt>, detail::output<ValueOutputIt>,
                                    detail::callable<BinaryOp, 2>, detail::callable<Compare, 2>>(
      policy, keys_first, keys_last, values_first, keys_result, values_result, op, comp);
}

/// Writes each distinct key, in ascending order, and the total of its values. Returns the ends of the outputs.
template <class KeyIt, class ValueIt, class KeyOutputIt, class ValueOutputIt, class BinaryOp = plus<>,
          class Compare = less<iterator_value_t<KeyIt>>,
          class = detail::iterator_call<KeyIt, ValueIt, KeyOutputIt, ValueOutputIt, BinaryOp, Compare>>
pair<KeyOutputIt, ValueOutputIt>
reduce_by_unsorted_key(KeyIt keys_first, KeyIt keys_last, ValueIt values_first, KeyOutputIt keys_result,
                       ValueOutputIt values_result, BinaryOp op = {}, Compare comp = {}) {
  return impel::reduce_by_unsorted_key(detail::system_for<KeyIt, ValueIt, KeyOutputIt, ValueOutputIt>(), keys_first,
                                       keys_last, values_first, keys_result, values_result, op, comp);
}

IMPEL_NAMESPACE_END
