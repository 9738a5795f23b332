// Implements <impel/uninitialized_copy.hpp>.
#pragma once

#include "../primitives/map.hpp"
#include "common/constructing.hpp"
#include "copy.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::generic {

template <class Policy, class Input, class Size, class Output>
IMPEL_HOST_DEVICE Output uninitialized_copy_n(execution_policy<Policy>& policy, Input first, Size count,
                                              Output result) {
  // A copy between systems can only move bytes, so it cannot run constructors.
  if constexpr (is_mixed_v<Policy> || assignment_constructs_v<Output, iterator_value_t<Input>>) {
    return generic::copy_n(policy, first, count, result);
  } else {
    const auto backend = detail::backend_for(policy);
    const index n = detail::length_of(count);
    primitives::map(backend, n, detail::read_once<Input>(detail::lower(backend, first)),
                    detail::construct_at(backend, result));
    return result + n;
  }
}

template <class Policy, class Input, class Output>
IMPEL_HOST_DEVICE Output uninitialized_copy(execution_policy<Policy>& policy, Input first, Input last, Output result) {
  return generic::uninitialized_copy_n(policy, first, last - first, result);
}

}  // namespace detail::generic

IMPEL_DETAIL_ALGORITHM(uninitialized_copy)
IMPEL_DETAIL_ALGORITHM(uninitialized_copy_n)
IMPEL_NAMESPACE_END
