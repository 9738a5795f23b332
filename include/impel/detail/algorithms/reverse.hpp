// Implements <impel/reverse.hpp>.
#pragma once

#include "../primitives/map.hpp"
#include "swap_ranges.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The first `n` elements of `view`, from the last to the first.
template <class View>
IMPEL_INLINE permuted<value_t<View>, View, countdown> mirrored(index n, const View& view) {
  return {view, {n - 1}};
}

namespace generic {

template <class Policy, class Iterator>
IMPEL_HOST_DEVICE void reverse(execution_policy<Policy>& policy, Iterator first, Iterator last) {
  const auto backend = detail::backend_for(policy);
  const index n = last - first;
  const auto view = detail::lower(backend, first);
  detail::swap_views(backend, n / 2, view, detail::mirrored(n, view));
}

template <class Policy, class Input, class Output>
IMPEL_HOST_DEVICE Output reverse_copy(execution_policy<Policy>& policy, Input first, Input last, Output result) {
  const auto backend = detail::backend_for(policy);
  const index n = last - first;
  primitives::map(backend, n, detail::mirrored(n, detail::lower(backend, first)), detail::lower(backend, result));
  return result + n;
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_ALGORITHM(reverse)
IMPEL_DETAIL_ALGORITHM(reverse_copy)
IMPEL_NAMESPACE_END
