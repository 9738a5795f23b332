/// inner_product is reduce over multiply(x, y), each converted to the type of `init`, in one pass.
#pragma once

#include "detail/algorithm.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::generic {

template <class Policy, class Input1, class Input2, class T, class Add = plus<T>, class Multiply = multiplies<T>>
IMPEL_HOST_DEVICE T inner_product(execution_policy<Policy>& policy, Input1 first1, Input1 last1, Input2 first2, T init,
                                  Add add = {}, Multiply multiply = {}) {
  const auto backend = detail::backend_for(policy);
  return backend.reduce(last1 - first1, detail::applied<T>(backend, multiply, first1, first2), maybe<T>(init),
                        detail::lower_operator<T>(backend, add), to_caller{});
}

}  // namespace detail::generic

IMPEL_DETAIL_ALGORITHM_WITH_VALUE(inner_product, 3)
IMPEL_NAMESPACE_END
