// Implements <impel/fill.hpp>.
#pragma once

#include "common/algorithm.hpp"
#include "common/assigning.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::generic {

template <class Policy, class Output, class Size, class T>
IMPEL_HOST_DEVICE Output fill_n(execution_policy<Policy>& policy, Output first, Size count, const T& value) {
  const auto backend = detail::backend_for(policy);
  const index n = detail::length_of(count);
  detail::fill_view(backend, n, value, detail::lower(backend, first));
  return first + n;
}

template <class Policy, class Output, class T>
IMPEL_HOST_DEVICE void fill(execution_policy<Policy>& policy, Output first, Output last, const T& value) {
  generic::fill_n(policy, first, last - first, value);
}

}  // namespace detail::generic

IMPEL_DETAIL_ALGORITHM(fill)
IMPEL_DETAIL_ALGORITHM(fill_n)
IMPEL_NAMESPACE_END
