// Implements <impel/logical.hpp>.
#pragma once

#include "../primitives/find.hpp"
#include "common/algorithm.hpp"
#include "common/first_match.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::generic {

template <class Policy, class Input, class Predicate>
IMPEL_HOST_DEVICE bool all_of(execution_policy<Policy>& policy, Input first, Input last, Predicate predicate) {
  const auto backend = detail::backend_for(policy);
  return detail::holds_for_none(backend, last - first, detail::applied_negated(backend, predicate, first));
}

template <class Policy, class Input, class Predicate>
IMPEL_HOST_DEVICE bool none_of(execution_policy<Policy>& policy, Input first, Input last, Predicate predicate) {
  const auto backend = detail::backend_for(policy);
  return detail::holds_for_none(backend, last - first, detail::applied<bool>(backend, predicate, first));
}

template <class Policy, class Input, class Predicate>
IMPEL_HOST_DEVICE bool any_of(execution_policy<Policy>& policy, Input first, Input last, Predicate predicate) {
  const auto backend = detail::backend_for(policy);
  const index n = last - first;
  return primitives::find_first_then(backend, n, detail::applied<bool>(backend, predicate, first), ended_at{n, false});
}

}  // namespace detail::generic

IMPEL_DETAIL_ALGORITHM(all_of)
IMPEL_DETAIL_ALGORITHM(any_of)
IMPEL_DETAIL_ALGORITHM(none_of)
IMPEL_NAMESPACE_END
