// Implements <impel/set_operations.hpp>.
#pragma once

#include "../primitives/merge_select.hpp"
#include "../primitives/views.hpp"
#include "common/merging.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Rule, class Backend, class Input1, class Input2, class Output, class Compare>
IMPEL_HOST_DEVICE Output combine_sets(const Backend& backend, Input1 first1, Input1 last1, Input2 first2, Input2 last2,
                                      Output result, const Compare& before) {
  return result + primitives::merge_select<Rule>(backend, last1 - first1, detail::lower(backend, first1),
                                                 last2 - first2, detail::lower(backend, first2),
                                                 detail::lower_merge_comparator<Input1, Input2>(backend, before),
                                                 detail::lower(backend, result), discard{}, to_caller{});
}

template <class Rule, class Backend, class Keys1, class Keys2, class Values1, class Values2, class KeyOutput,
          class ValueOutput, class Compare>
IMPEL_HOST_DEVICE pair<KeyOutput, ValueOutput> combine_sets_by_key(const Backend& backend, Keys1 first1, Keys1 last1,
                                                                   Keys2 first2, Keys2 last2, Values1 values1,
                                                                   Values2 values2, KeyOutput keys_result,
                                                                   ValueOutput values_result, const Compare& before) {
  const index n1 = last1 - first1;
  const index n = primitives::merge_select<Rule>(
      backend, n1, detail::lower(backend, first1), last2 - first2, detail::lower(backend, first2),
      detail::lower_merge_comparator<Keys1, Keys2>(backend, before), detail::lower(backend, keys_result),
      detail::follow_keys(backend, n1, values1, values2, values_result), to_caller{});
  return {keys_result + n, values_result + n};
}

namespace generic {

template <class Policy, class Input1, class Input2, class Output, class Compare = less<iterator_value_t<Input1>>>
IMPEL_HOST_DEVICE Output set_union(execution_policy<Policy>& policy, Input1 first1, Input1 last1, Input2 first2,
                                   Input2 last2, Output result, Compare before = {}) {
  return detail::combine_sets<union_rule>(detail::backend_for(policy), first1, last1, first2, last2, result, before);
}

template <class Policy, class Input1, class Input2, class Output, class Compare = less<iterator_value_t<Input1>>>
IMPEL_HOST_DEVICE Output set_intersection(execution_policy<Policy>& policy, Input1 first1, Input1 last1, Input2 first2,
                                          Input2 last2, Output result, Compare before = {}) {
  return detail::combine_sets<intersection_rule>(detail::backend_for(policy), first1, last1, first2, last2, result,
                                                 before);
}

template <class Policy, class Input1, class Input2, class Output, class Compare = less<iterator_value_t<Input1>>>
IMPEL_HOST_DEVICE Output set_difference(execution_policy<Policy>& policy, Input1 first1, Input1 last1, Input2 first2,
                                        Input2 last2, Output result, Compare before = {}) {
  return detail::combine_sets<difference_rule>(detail::backend_for(policy), first1, last1, first2, last2, result,
                                               before);
}

template <class Policy, class Input1, class Input2, class Output, class Compare = less<iterator_value_t<Input1>>>
IMPEL_HOST_DEVICE Output set_symmetric_difference(execution_policy<Policy>& policy, Input1 first1, Input1 last1,
                                                  Input2 first2, Input2 last2, Output result, Compare before = {}) {
  return detail::combine_sets<symmetric_difference_rule>(detail::backend_for(policy), first1, last1, first2, last2,
                                                         result, before);
}

template <class Policy, class Keys1, class Keys2, class Values1, class Values2, class KeyOutput, class ValueOutput,
          class Compare = less<iterator_value_t<Keys1>>>
IMPEL_HOST_DEVICE pair<KeyOutput, ValueOutput> set_union_by_key(execution_policy<Policy>& policy, Keys1 first1,
                                                                Keys1 last1, Keys2 first2, Keys2 last2, Values1 values1,
                                                                Values2 values2, KeyOutput keys_result,
                                                                ValueOutput values_result, Compare before = {}) {
  return detail::combine_sets_by_key<union_rule>(detail::backend_for(policy), first1, last1, first2, last2, values1,
                                                 values2, keys_result, values_result, before);
}

/// An intersection takes nothing from the second range, so that one has no values.
template <class Policy, class Keys1, class Keys2, class Values1, class KeyOutput, class ValueOutput,
          class Compare = less<iterator_value_t<Keys1>>>
IMPEL_HOST_DEVICE pair<KeyOutput, ValueOutput> set_intersection_by_key(execution_policy<Policy>& policy, Keys1 first1,
                                                                       Keys1 last1, Keys2 first2, Keys2 last2,
                                                                       Values1 values1, KeyOutput keys_result,
                                                                       ValueOutput values_result, Compare before = {}) {
  return detail::combine_sets_by_key<intersection_rule>(detail::backend_for(policy), first1, last1, first2, last2,
                                                        values1, values1, keys_result, values_result, before);
}

template <class Policy, class Keys1, class Keys2, class Values1, class Values2, class KeyOutput, class ValueOutput,
          class Compare = less<iterator_value_t<Keys1>>>
IMPEL_HOST_DEVICE pair<KeyOutput, ValueOutput> set_difference_by_key(execution_policy<Policy>& policy, Keys1 first1,
                                                                     Keys1 last1, Keys2 first2, Keys2 last2,
                                                                     Values1 values1, Values2 values2,
                                                                     KeyOutput keys_result, ValueOutput values_result,
                                                                     Compare before = {}) {
  return detail::combine_sets_by_key<difference_rule>(detail::backend_for(policy), first1, last1, first2, last2,
                                                      values1, values2, keys_result, values_result, before);
}

template <class Policy, class Keys1, class Keys2, class Values1, class Values2, class KeyOutput, class ValueOutput,
          class Compare = less<iterator_value_t<Keys1>>>
IMPEL_HOST_DEVICE pair<KeyOutput, ValueOutput> set_symmetric_difference_by_key(
    execution_policy<Policy>& policy, Keys1 first1, Keys1 last1, Keys2 first2, Keys2 last2, Values1 values1,
    Values2 values2, KeyOutput keys_result, ValueOutput values_result, Compare before = {}) {
  return detail::combine_sets_by_key<symmetric_difference_rule>(
      detail::backend_for(policy), first1, last1, first2, last2, values1, values2, keys_result, values_result, before);
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_ALGORITHM(set_union)
IMPEL_DETAIL_ALGORITHM(set_intersection)
IMPEL_DETAIL_ALGORITHM(set_difference)
IMPEL_DETAIL_ALGORITHM(set_symmetric_difference)
IMPEL_DETAIL_ALGORITHM(set_union_by_key)
IMPEL_DETAIL_ALGORITHM(set_intersection_by_key)
IMPEL_DETAIL_ALGORITHM(set_difference_by_key)
IMPEL_DETAIL_ALGORITHM(set_symmetric_difference_by_key)
IMPEL_NAMESPACE_END
