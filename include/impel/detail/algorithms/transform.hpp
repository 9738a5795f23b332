// Implements <impel/transform.hpp>.
#pragma once

#include "common/store_results.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Backend, class Output, class F, class... Inputs>
IMPEL_HOST_DEVICE Output transform_all(const Backend& backend, index n, const Output& result, const F& f,
                                       const Inputs&... inputs) {
  detail::store_results(backend, n, everywhere{}, f, detail::lower(backend, result),
                        detail::as_given_by<Inputs>(detail::lower(backend, inputs))...);
  return result + n;
}

template <class Backend, class Predicate, class Stencil, class Output, class F, class... Inputs>
IMPEL_HOST_DEVICE Output transform_where(const Backend& backend, index n, const Predicate& predicate,
                                         const Stencil& stencil, const Output& result, const F& f,
                                         const Inputs&... inputs) {
  detail::store_results(backend, n, detail::applied<bool>(backend, predicate, stencil), f,
                        detail::lower(backend, result), detail::as_given_by<Inputs>(detail::lower(backend, inputs))...);
  return result + n;
}

namespace generic {

template <class Policy, class Input, class Output, class F>
IMPEL_HOST_DEVICE Output transform(execution_policy<Policy>& policy, Input first, Input last, Output result, F f) {
  return detail::transform_all(detail::backend_for(policy), last - first, result, f, first);
}

template <class Policy, class Input1, class Input2, class Output, class F>
IMPEL_HOST_DEVICE Output transform(execution_policy<Policy>& policy, Input1 first1, Input1 last1, Input2 first2,
                                   Output result, F f) {
  return detail::transform_all(detail::backend_for(policy), last1 - first1, result, f, first1, first2);
}

template <class Policy, class Input, class Output, class F, class Predicate>
IMPEL_HOST_DEVICE Output transform_if(execution_policy<Policy>& policy, Input first, Input last, Output result, F f,
                                      Predicate predicate) {
  return detail::transform_where(detail::backend_for(policy), last - first, predicate, first, result, f, first);
}

template <class Policy, class Input, class Stencil, class Output, class F, class Predicate>
IMPEL_HOST_DEVICE Output transform_if(execution_policy<Policy>& policy, Input first, Input last, Stencil stencil,
                                      Output result, F f, Predicate predicate) {
  return detail::transform_where(detail::backend_for(policy), last - first, predicate, stencil, result, f, first);
}

template <class Policy, class Input1, class Input2, class Stencil, class Output, class F, class Predicate>
IMPEL_HOST_DEVICE Output transform_if(execution_policy<Policy>& policy, Input1 first1, Input1 last1, Input2 first2,
                                      Stencil stencil, Output result, F f, Predicate predicate) {
  return detail::transform_where(detail::backend_for(policy), last1 - first1, predicate, stencil, result, f, first1,
                                 first2);
}

template <class Policy, class Input, class Size, class Output, class F>
IMPEL_HOST_DEVICE Output transform_n(execution_policy<Policy>& policy, Input first, Size count, Output result, F f) {
  return detail::transform_all(detail::backend_for(policy), detail::length_of(count), result, f, first);
}

template <class Policy, class Input1, class Size, class Input2, class Output, class F>
IMPEL_HOST_DEVICE Output transform_n(execution_policy<Policy>& policy, Input1 first1, Size count, Input2 first2,
                                     Output result, F f) {
  return detail::transform_all(detail::backend_for(policy), detail::length_of(count), result, f, first1, first2);
}

template <class Policy, class Input, class Size, class Output, class F, class Predicate>
IMPEL_HOST_DEVICE Output transform_if_n(execution_policy<Policy>& policy, Input first, Size count, Output result, F f,
                                        Predicate predicate) {
  return detail::transform_where(detail::backend_for(policy), detail::length_of(count), predicate, first, result, f,
                                 first);
}

template <class Policy, class Input, class Size, class Stencil, class Output, class F, class Predicate>
IMPEL_HOST_DEVICE Output transform_if_n(execution_policy<Policy>& policy, Input first, Size count, Stencil stencil,
                                        Output result, F f, Predicate predicate) {
  return detail::transform_where(detail::backend_for(policy), detail::length_of(count), predicate, stencil, result, f,
                                 first);
}

template <class Policy, class Input1, class Size, class Input2, class Stencil, class Output, class F, class Predicate>
IMPEL_HOST_DEVICE Output transform_if_n(execution_policy<Policy>& policy, Input1 first1, Size count, Input2 first2,
                                        Stencil stencil, Output result, F f, Predicate predicate) {
  return detail::transform_where(detail::backend_for(policy), detail::length_of(count), predicate, stencil, result, f,
                                 first1, first2);
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_ALGORITHM(transform)
IMPEL_DETAIL_ALGORITHM(transform_if)
IMPEL_DETAIL_ALGORITHM(transform_n)
IMPEL_DETAIL_ALGORITHM(transform_if_n)
IMPEL_NAMESPACE_END
