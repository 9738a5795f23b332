// Implements <impel/tabulate.hpp>.
#pragma once

#include "common/algorithm.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::generic {

template <class Policy, class Output, class F>
IMPEL_HOST_DEVICE void tabulate(execution_policy<Policy>& policy, Output first, Output last, F f) {
  const auto backend = detail::backend_for(policy);
  primitives::map(backend, last - first, detail::map_over(detail::wrap<deduced>(backend, f), indices{}),
                  detail::lower(backend, first));
}

}  // namespace detail::generic

IMPEL_DETAIL_ALGORITHM(tabulate)
IMPEL_NAMESPACE_END
