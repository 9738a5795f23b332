// Implements <impel/uninitialized_fill.hpp>.
#pragma once

#include "../primitives/map.hpp"
#include "common/constructing.hpp"
#include "fill.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::generic {

template <class Policy, class Output, class Size, class T>
IMPEL_HOST_DEVICE Output uninitialized_fill_n(execution_policy<Policy>& policy, Output first, Size count,
                                              const T& value) {
  if constexpr (assignment_constructs_v<Output, T>) {
    return generic::fill_n(policy, first, count, value);
  } else {
    const auto backend = detail::backend_for(policy);
    const index n = detail::length_of(count);
    primitives::map(backend, n, repeated<T>{value}, detail::construct_at(backend, first));
    return first + n;
  }
}

template <class Policy, class Output, class T>
IMPEL_HOST_DEVICE void uninitialized_fill(execution_policy<Policy>& policy, Output first, Output last, const T& value) {
  generic::uninitialized_fill_n(policy, first, last - first, value);
}

}  // namespace detail::generic

IMPEL_DETAIL_ALGORITHM(uninitialized_fill)
IMPEL_DETAIL_ALGORITHM(uninitialized_fill_n)
IMPEL_NAMESPACE_END
