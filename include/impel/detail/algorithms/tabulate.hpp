// Implements <impel/tabulate.hpp>.
#pragma once

#include "common/store_results.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::generic {

template <class Policy, class Output, class F>
IMPEL_HOST_DEVICE void tabulate(execution_policy<Policy>& policy, Output first, Output last, F f) {
  const auto backend = detail::backend_for(policy);
  detail::store_results(backend, last - first, everywhere{}, f, detail::lower(backend, first), indices{});
}

}  // namespace detail::generic

IMPEL_DETAIL_ALGORITHM(tabulate)
IMPEL_NAMESPACE_END
