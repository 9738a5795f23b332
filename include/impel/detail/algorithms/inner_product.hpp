// Implements <impel/inner_product.hpp>.
#pragma once

#include "common/accumulator.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::generic {

template <class Policy, class Input1, class Input2, class T, class Add = plus<T>, class Multiply = multiplies<T>>
IMPEL_HOST_DEVICE T inner_product(execution_policy<Policy>& policy, Input1 first1, Input1 last1, Input2 first2, T init,
                                  Add add = {}, Multiply multiply = {}) {
  return detail::reduce_applied(detail::backend_for(policy), last1 - first1, init, add, multiply, first1, first2);
}

}  // namespace detail::generic

IMPEL_DETAIL_ALGORITHM(inner_product)
IMPEL_NAMESPACE_END
