/// \file
/// The first k elements of a stable sort by `comp`. The output is shorter if the input is. A sample gives a pivot, and
/// only the elements before that are sorted: about k, and a few thousandths of the input. A range of under 32,768
/// elements, or one of which k is a large part, is sorted whole.
///
/// - Defaults: those are the k greatest, the greatest first, with ties in input order.
/// - Preconditions: a negative k is std::invalid_argument.
/// - Aliasing: an output must not overlap an input.
/// - Scratch: that of a sort of those elements with their positions. A queued call takes scratch for sorting all of
///   them.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// impel::device_vector<int> scores = {4, 9, 1, 7}, best(2);
/// impel::top_k(scores.begin(), scores.end(), 2, best.begin());
/// for (int x : best) std::cout << x << ' ';  // Prints: 9 7
/// ```
#pragma once

#include "detail/algorithms/top_k.hpp"

IMPEL_NAMESPACE_BEGIN

/// Writes the top k elements, and returns the end of the output.
template <class Policy, class InputIt, class OutputIt, class Compare = greater<iterator_value_t<InputIt>>,
          class = detail::policy_call<Policy, InputIt, OutputIt, Compare>>
OutputIt
top_k(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, std::int64_t k, OutputIt result,
      Compare comp = {}) {
  return detail::dispatch_from_host<detail::top_k_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                                    detail::callable<Compare, 2>>(policy, first, last, k, result, comp);
}

/// Writes the top k elements, and returns the end of the output.
template <class InputIt, class OutputIt, class Compare = greater<iterator_value_t<InputIt>>,
          class = detail::iterator_call<InputIt, OutputIt, Compare>>
OutputIt
top_k(InputIt first, InputIt last, std::int64_t k, OutputIt result, Compare comp = {}) {
  return impel::top_k(detail::system_for<InputIt, OutputIt>(), first, last, k, result, comp);
}

/// Writes the top k keys and their values, and returns both ends.
template <class Policy, class KeyIt, class ValueIt, class KeyOutputIt, class ValueOutputIt,
          class Compare = greater<iterator_value_t<KeyIt>>,
          class = detail::policy_call<Policy, KeyIt, ValueIt, KeyOutputIt, ValueOutputIt, Compare>>
pair<KeyOutputIt, ValueOutputIt>
top_k_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first, KeyIt keys_last,
             ValueIt values_first, std::int64_t k, KeyOutputIt keys_result, ValueOutputIt values_result,
             Compare comp = {}) {
  return detail::dispatch_from_host<detail::top_k_by_key_algorithm, detail::input<KeyIt>, detail::input<ValueIt>,
                                    detail::output<KeyOutputIt>, detail::output<ValueOutputIt>,
                                    detail::callable<Compare, 2>>(policy, keys_first, keys_last, values_first, k,
                                                                  keys_result, values_result, comp);
}

/// Writes the top k keys and their values, and returns both ends.
template <class KeyIt, class ValueIt, class KeyOutputIt, class ValueOutputIt,
          class Compare = greater<iterator_value_t<KeyIt>>,
          class = detail::iterator_call<KeyIt, ValueIt, KeyOutputIt, ValueOutputIt, Compare>>
pair<KeyOutputIt, ValueOutputIt>
top_k_by_key(KeyIt keys_first, KeyIt keys_last, ValueIt values_first, std::int64_t k, KeyOutputIt keys_result,
             ValueOutputIt values_result, Compare comp = {}) {
  return impel::top_k_by_key(detail::system_for<KeyIt, ValueIt, KeyOutputIt, ValueOutputIt>(), keys_first, keys_last,
                             values_first, k, keys_result, values_result, comp);
}

IMPEL_NAMESPACE_END
