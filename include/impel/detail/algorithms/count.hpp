// Implements <impel/count.hpp>.
#pragma once

#include "../primitives/reduce.hpp"
#include "common/algorithm.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Backend, class Test>
IMPEL_HOST_DEVICE index count_where(const Backend& backend, index n, const Test& test) {
  return primitives::reduce(backend, n, test, maybe<index>(0), known::plus{}, to_caller{});
}

namespace generic {

template <class Policy, class Input, class Predicate>
IMPEL_HOST_DEVICE iterator_difference_t<Input> count_if(execution_policy<Policy>& policy, Input first, Input last,
                                                        Predicate predicate) {
  const auto backend = detail::backend_for(policy);
  return static_cast<iterator_difference_t<Input>>(
      detail::count_where(backend, last - first, detail::applied<bool>(backend, predicate, first)));
}

IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class Policy, class Input, class T>
IMPEL_HOST_DEVICE iterator_difference_t<Input> count(execution_policy<Policy>& policy, Input first, Input last,
                                                     const T& value) {
  return generic::count_if(policy, first, last, equals_value<T>{value});
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_ALGORITHM(count)
IMPEL_DETAIL_ALGORITHM(count_if)
IMPEL_NAMESPACE_END
