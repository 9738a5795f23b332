// Implements <impel/generate.hpp>.
#pragma once

#include "common/store_results.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::generic {

template <class Policy, class Output, class Size, class Generator>
IMPEL_HOST_DEVICE Output generate_n(execution_policy<Policy>& policy, Output first, Size count, Generator generator) {
  const auto backend = detail::backend_for(policy);
  const index n = detail::length_of(count);
  detail::store_results(backend, n, everywhere{}, generator, detail::lower(backend, first));
  return first + n;
}

template <class Policy, class Output, class Generator>
IMPEL_HOST_DEVICE void generate(execution_policy<Policy>& policy, Output first, Output last, Generator generator) {
  generic::generate_n(policy, first, last - first, generator);
}

}  // namespace detail::generic

IMPEL_DETAIL_ALGORITHM(generate)
IMPEL_DETAIL_ALGORITHM(generate_n)
IMPEL_NAMESPACE_END
