// Implements <impel/equal.hpp>.
#pragma once

#include "common/algorithm.hpp"
#include "common/first_match.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::generic {

template <class Policy, class Input1, class Input2, class Equal = equal_to<>>
IMPEL_HOST_DEVICE bool equal(execution_policy<Policy>& policy, Input1 first1, Input1 last1, Input2 first2,
                             Equal same = {}) {
  const auto backend = detail::backend_for(policy);
  return detail::holds_for_none(backend, last1 - first1, detail::applied_negated(backend, same, first1, first2));
}

}  // namespace detail::generic

IMPEL_DETAIL_ALGORITHM(equal)
IMPEL_NAMESPACE_END
