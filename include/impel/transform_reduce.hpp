/// transform_reduce is reduce over f(x), each converted to the type of `init`, in one pass.
#pragma once

#include "detail/algorithm.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::generic {

template <class Policy, class Input, class F, class T, class Op>
IMPEL_HOST_DEVICE T transform_reduce(execution_policy<Policy>& policy, Input first, Input last, F f, T init, Op op) {
  const auto backend = detail::backend_for(policy);
  return backend.reduce(last - first, detail::applied<T>(backend, f, first), maybe<T>(init),
                        detail::lower_operator<T>(backend, op), to_caller{});
}

}  // namespace detail::generic

IMPEL_DETAIL_ALGORITHM_WITH_VALUE(transform_reduce, 3)
IMPEL_NAMESPACE_END
