// Implements <impel/find.hpp>.
#pragma once

#include "common/algorithm.hpp"
#include "common/first_match.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::generic {

template <class Policy, class Input, class Predicate>
IMPEL_HOST_DEVICE Input find_if(execution_policy<Policy>& policy, Input first, Input last, Predicate predicate) {
  const auto backend = detail::backend_for(policy);
  return first + detail::position_where(backend, first, last, detail::applied<bool>(backend, predicate, first));
}

template <class Policy, class Input, class Predicate>
IMPEL_HOST_DEVICE Input find_if_not(execution_policy<Policy>& policy, Input first, Input last, Predicate predicate) {
  const auto backend = detail::backend_for(policy);
  return first + detail::position_where(backend, first, last, detail::applied_negated(backend, predicate, first));
}

IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class Policy, class Input, class T>
IMPEL_HOST_DEVICE Input find(execution_policy<Policy>& policy, Input first, Input last, const T& value) {
  return generic::find_if(policy, first, last, equals_value<T>{value});
}

}  // namespace detail::generic

IMPEL_DETAIL_ALGORITHM(find)
IMPEL_DETAIL_ALGORITHM(find_if)
IMPEL_DETAIL_ALGORITHM(find_if_not)
IMPEL_NAMESPACE_END
