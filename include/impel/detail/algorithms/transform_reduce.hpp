// Implements <impel/transform_reduce.hpp>.
#pragma once

#include "common/accumulator.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::generic {

template <class Policy, class Input, class F, class T, class Op>
IMPEL_HOST_DEVICE T transform_reduce(execution_policy<Policy>& policy, Input first, Input last, F f, T init, Op op) {
  return detail::reduce_applied(detail::backend_for(policy), last - first, init, op, f, first);
}

}  // namespace detail::generic

IMPEL_DETAIL_ALGORITHM(transform_reduce)
IMPEL_NAMESPACE_END
