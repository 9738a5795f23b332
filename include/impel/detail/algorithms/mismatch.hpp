// Implements <impel/mismatch.hpp>.
#pragma once

#include "common/algorithm.hpp"
#include "common/first_match.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::generic {

template <class Policy, class Input1, class Input2, class Equal = equal_to<>>
IMPEL_HOST_DEVICE pair<Input1, Input2> mismatch(execution_policy<Policy>& policy, Input1 first1, Input1 last1,
                                                Input2 first2, Equal equal = {}) {
  const auto backend = detail::backend_for(policy);
  const index position =
      detail::position_where(backend, first1, last1, detail::applied_negated(backend, equal, first1, first2));
  return {first1 + position, first2 + position};
}

}  // namespace detail::generic

IMPEL_DETAIL_ALGORITHM(mismatch)
IMPEL_NAMESPACE_END
