// Implements <impel/scan.hpp>.
#pragma once

#include "../primitives/scan.hpp"
#include "common/accumulator.hpp"
#include "common/keyed_scan.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::generic {

template <class Policy, class Input, class Output, class Op = plus<>>
IMPEL_HOST_DEVICE Output inclusive_scan(execution_policy<Policy>& policy, Input first, Input last, Output result,
                                        Op op = {}) {
  using T = iterator_value_t<Input>;
  const auto backend = detail::backend_for(policy);
  const index n = last - first;
  primitives::scan(backend, n, detail::lower(backend, first), maybe<T>(), detail::lower_operator<T>(backend, op),
                   inclusive{}, detail::lower(backend, result));
  return result + n;
}

template <class Policy, class Input, class Output, class Init, class Op>
IMPEL_HOST_DEVICE Output inclusive_scan(execution_policy<Policy>& policy, Input first, Input last, Output result,
                                        Init init, Op op) {
  using T = accumulator_t<Op, Init, iterator_value_t<Input>>;
  const auto backend = detail::backend_for(policy);
  const index n = last - first;
  detail::scan_from<T>(backend, n, detail::lower(backend, first), init, op, detail::lower(backend, result));
  return result + n;
}

template <class Policy, class Input, class Output, class T = iterator_value_t<Input>, class Op = plus<>>
IMPEL_HOST_DEVICE Output exclusive_scan(execution_policy<Policy>& policy, Input first, Input last, Output result,
                                        T init = T(), Op op = {}) {
  const auto backend = detail::backend_for(policy);
  const index n = last - first;
  primitives::scan(backend, n, detail::lower(backend, first), maybe<T>(init), detail::lower_operator<T>(backend, op),
                   exclusive{}, detail::lower(backend, result));
  return result + n;
}

template <class Policy, class Keys, class Values, class Output, class Equal = equal_to<>, class Op = plus<>>
IMPEL_HOST_DEVICE Output inclusive_scan_by_key(execution_policy<Policy>& policy, Keys keys_first, Keys keys_last,
                                               Values values_first, Output result, Equal equal = {}, Op op = {}) {
  using T = iterator_value_t<Values>;
  const auto backend = detail::backend_for(policy);
  const index n = keys_last - keys_first;
  detail::scan_by_key(backend, n, detail::lower(backend, keys_first), detail::wrap<bool>(backend, equal),
                      detail::lower(backend, values_first), detail::lower(backend, result),
                      detail::inclusive_segments<T>(detail::lower_operator<T>(backend, op)));
  return result + n;
}

template <class Policy, class Keys, class Values, class Output, class T = iterator_value_t<Values>,
          class Equal = equal_to<>, class Op = plus<>>
IMPEL_HOST_DEVICE Output exclusive_scan_by_key(execution_policy<Policy>& policy, Keys keys_first, Keys keys_last,
                                               Values values_first, Output result, T init = T(), Equal equal = {},
                                               Op op = {}) {
  const auto backend = detail::backend_for(policy);
  const index n = keys_last - keys_first;
  detail::scan_by_key(backend, n, detail::lower(backend, keys_first), detail::wrap<bool>(backend, equal),
                      detail::lower(backend, values_first), detail::lower(backend, result),
                      detail::exclusive_segments(init, detail::lower_operator<T>(backend, op)));
  return result + n;
}

}  // namespace detail::generic

IMPEL_DETAIL_ALGORITHM(inclusive_scan)
IMPEL_DETAIL_ALGORITHM(exclusive_scan)
IMPEL_DETAIL_ALGORITHM(inclusive_scan_by_key)
IMPEL_DETAIL_ALGORITHM(exclusive_scan_by_key)
IMPEL_NAMESPACE_END
