// Implements <impel/transform_scan.hpp>.
#pragma once

#include "../primitives/scan.hpp"
#include "common/accumulator.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::generic {

template <class Policy, class Input, class Output, class F, class Op>
IMPEL_HOST_DEVICE Output transform_inclusive_scan(execution_policy<Policy>& policy, Input first, Input last,
                                                  Output result, F f, Op op) {
  const auto backend = detail::backend_for(policy);
  using T = result_or_t<iterator_value_t<Output>, F, decltype(detail::lower(backend, first)(0))>;
  const index n = last - first;
  primitives::scan(backend, n, detail::applied<T>(backend, f, first), maybe<T>(),
                   detail::lower_operator<T>(backend, op), inclusive{}, detail::lower(backend, result));
  return result + n;
}

template <class Policy, class Input, class Output, class F, class Init, class Op>
IMPEL_HOST_DEVICE Output transform_inclusive_scan(execution_policy<Policy>& policy, Input first, Input last,
                                                  Output result, F f, Init init, Op op) {
  const auto backend = detail::backend_for(policy);
  using types = transformed_reduction<Op, Init, F, decltype(detail::lower(backend, first)(0))>;
  const index n = last - first;
  using total = typename types::total;
  detail::scan_from<total>(backend, n, detail::terms_of<total, typename types::term>(backend, f, first), init, op,
                           detail::lower(backend, result));
  return result + n;
}

template <class Policy, class Input, class Output, class F, class T, class Op>
IMPEL_HOST_DEVICE Output transform_exclusive_scan(execution_policy<Policy>& policy, Input first, Input last,
                                                  Output result, F f, T init, Op op) {
  const auto backend = detail::backend_for(policy);
  const index n = last - first;
  primitives::scan(backend, n, detail::applied<T>(backend, f, first), maybe<T>(init),
                   detail::lower_operator<T>(backend, op), exclusive{}, detail::lower(backend, result));
  return result + n;
}

}  // namespace detail::generic

IMPEL_DETAIL_ALGORITHM(transform_inclusive_scan)
IMPEL_DETAIL_ALGORITHM(transform_exclusive_scan)
IMPEL_NAMESPACE_END
