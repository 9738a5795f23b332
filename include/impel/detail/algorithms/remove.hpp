// Implements <impel/remove.hpp>.
#pragma once

#include "common/filters.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::generic {

template <class Policy, class Iterator, class Predicate>
IMPEL_HOST_DEVICE Iterator remove_if(execution_policy<Policy>& policy, Iterator first, Iterator last,
                                     Predicate predicate) {
  const auto backend = detail::backend_for(policy);
  return detail::filter<aliasing::in_place>(backend, first, last,
                                            detail::if_element(detail::wrap_negated(backend, predicate)), first);
}

template <class Policy, class Iterator, class Stencil, class Predicate>
IMPEL_HOST_DEVICE Iterator remove_if(execution_policy<Policy>& policy, Iterator first, Iterator last, Stencil stencil,
                                     Predicate predicate) {
  const auto backend = detail::backend_for(policy);
  return detail::filter<aliasing::in_place>(
      backend, first, last, detail::if_position(detail::applied_negated(backend, predicate, stencil)), first);
}

IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class Policy, class Iterator, class T>
IMPEL_HOST_DEVICE Iterator remove(execution_policy<Policy>& policy, Iterator first, Iterator last, const T& value) {
  return generic::remove_if(policy, first, last, equals_value<T>{value});
}

template <class Policy, class Input, class Output, class Predicate>
IMPEL_HOST_DEVICE Output remove_copy_if(execution_policy<Policy>& policy, Input first, Input last, Output result,
                                        Predicate predicate) {
  const auto backend = detail::backend_for(policy);
  return detail::filter<aliasing::none>(backend, first, last,
                                        detail::if_element(detail::wrap_negated(backend, predicate)), result);
}

template <class Policy, class Input, class Stencil, class Output, class Predicate>
IMPEL_HOST_DEVICE Output remove_copy_if(execution_policy<Policy>& policy, Input first, Input last, Stencil stencil,
                                        Output result, Predicate predicate) {
  const auto backend = detail::backend_for(policy);
  return detail::filter<aliasing::none>(
      backend, first, last, detail::if_position(detail::applied_negated(backend, predicate, stencil)), result);
}

IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class Policy, class Input, class Output, class T>
IMPEL_HOST_DEVICE Output remove_copy(execution_policy<Policy>& policy, Input first, Input last, Output result,
                                     const T& value) {
  return generic::remove_copy_if(policy, first, last, result, equals_value<T>{value});
}

}  // namespace detail::generic

IMPEL_DETAIL_ALGORITHM(remove)
IMPEL_DETAIL_ALGORITHM(remove_if)
IMPEL_DETAIL_ALGORITHM(remove_copy)
IMPEL_DETAIL_ALGORITHM(remove_copy_if)
IMPEL_NAMESPACE_END
