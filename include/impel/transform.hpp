/// transform writes f(x) or f(x, y) for each position; transform_if does so only where the predicate holds, for the
/// element or for the stencil's. The output may start where an input does, and must not overlap it otherwise.
#pragma once

#include "detail/algorithm.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::generic {

template <class Policy, class Input, class Output, class F>
IMPEL_HOST_DEVICE Output transform(execution_policy<Policy>& policy, Input first, Input last, Output result, F f) {
  const auto backend = detail::backend_for(policy);
  const index n = last - first;
  backend.map(n, detail::applied<deduced>(backend, f, first), detail::lower(backend, result));
  return result + n;
}

template <class Policy, class Input1, class Input2, class Output, class F>
IMPEL_HOST_DEVICE Output transform(execution_policy<Policy>& policy, Input1 first1, Input1 last1, Input2 first2,
                                   Output result, F f) {
  const auto backend = detail::backend_for(policy);
  const index n = last1 - first1;
  backend.map(n, detail::applied<deduced>(backend, f, first1, first2), detail::lower(backend, result));
  return result + n;
}

template <class Policy, class Input, class Stencil, class Output, class F, class Predicate>
IMPEL_HOST_DEVICE Output transform_if(execution_policy<Policy>& policy, Input first, Input last, Stencil stencil,
                                      Output result, F f, Predicate predicate) {
  const auto backend = detail::backend_for(policy);
  const index n = last - first;
  detail::map_where(backend, n, detail::applied<bool>(backend, predicate, stencil),
                    detail::applied<deduced>(backend, f, first), detail::lower(backend, result));
  return result + n;
}

template <class Policy, class Input, class Output, class F, class Predicate>
IMPEL_HOST_DEVICE Output transform_if(execution_policy<Policy>& policy, Input first, Input last, Output result, F f,
                                      Predicate predicate) {
  return generic::transform_if(policy, first, last, first, result, f, predicate);
}

template <class Policy, class Input1, class Input2, class Stencil, class Output, class F, class Predicate>
IMPEL_HOST_DEVICE Output transform_if(execution_policy<Policy>& policy, Input1 first1, Input1 last1, Input2 first2,
                                      Stencil stencil, Output result, F f, Predicate predicate) {
  const auto backend = detail::backend_for(policy);
  const index n = last1 - first1;
  detail::map_where(backend, n, detail::applied<bool>(backend, predicate, stencil),
                    detail::applied<deduced>(backend, f, first1, first2), detail::lower(backend, result));
  return result + n;
}

}  // namespace detail::generic

IMPEL_ALGORITHM(transform)
IMPEL_ALGORITHM(transform_if)
IMPEL_NAMESPACE_END
