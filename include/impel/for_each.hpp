/// for_each and for_each_n call `f` once for each element, in any order, and return the end of the range.
#pragma once

#include "detail/algorithm.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::generic {

template <class Policy, class Input, class Size, class F>
IMPEL_HOST_DEVICE Input for_each_n(execution_policy<Policy>& policy, Input first, Size count, F f) {
  const auto backend = detail::backend_for(policy);
  const index n = detail::length_of(count);
  backend.for_each_index(n, detail::applied<void>(backend, f, first));
  return first + n;
}

template <class Policy, class Input, class F>
IMPEL_HOST_DEVICE Input for_each(execution_policy<Policy>& policy, Input first, Input last, F f) {
  generic::for_each_n(policy, first, last - first, f);
  return last;
}

}  // namespace detail::generic

IMPEL_DETAIL_ALGORITHM(for_each)
IMPEL_DETAIL_ALGORITHM(for_each_n)
IMPEL_NAMESPACE_END
