// Implements <impel/merge.hpp>.
#pragma once

#include "../primitives/merge.hpp"
#include "common/merging.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::generic {

template <class Policy, class Input1, class Input2, class Output, class Compare = merge_order_t<Input1, Input2>>
IMPEL_HOST_DEVICE Output merge(execution_policy<Policy>& policy, Input1 first1, Input1 last1, Input2 first2,
                               Input2 last2, Output result, Compare before = {}) {
  const auto backend = detail::backend_for(policy);
  const index n1 = last1 - first1;
  const index n2 = last2 - first2;
  primitives::merge(backend, n1, detail::lower(backend, first1), n2, detail::lower(backend, first2),
                    detail::lower_merge_comparator<Input1, Input2>(backend, before), detail::lower(backend, result),
                    discard{});
  return result + (n1 + n2);
}

template <class Policy, class Keys1, class Keys2, class Values1, class Values2, class KeyOutput, class ValueOutput,
          class Compare = merge_order_t<Keys1, Keys2>>
IMPEL_HOST_DEVICE pair<KeyOutput, ValueOutput> merge_by_key(execution_policy<Policy>& policy, Keys1 first1, Keys1 last1,
                                                            Keys2 first2, Keys2 last2, Values1 values1, Values2 values2,
                                                            KeyOutput keys_result, ValueOutput values_result,
                                                            Compare before = {}) {
  const auto backend = detail::backend_for(policy);
  const index n1 = last1 - first1;
  const index n2 = last2 - first2;
  primitives::merge(backend, n1, detail::lower(backend, first1), n2, detail::lower(backend, first2),
                    detail::lower_merge_comparator<Keys1, Keys2>(backend, before), detail::lower(backend, keys_result),
                    detail::follow_keys(backend, n1, values1, values2, values_result));
  return {keys_result + (n1 + n2), values_result + (n1 + n2)};
}

}  // namespace detail::generic

IMPEL_DETAIL_ALGORITHM(merge)
IMPEL_DETAIL_ALGORITHM(merge_by_key)
IMPEL_NAMESPACE_END
