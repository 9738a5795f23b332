// Implements <impel/gather.hpp>.
#pragma once

#include "common/algorithm.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::generic {

template <class Policy, class Map, class Input, class Output>
IMPEL_HOST_DEVICE Output gather(execution_policy<Policy>& policy, Map map_first, Map map_last, Input input,
                                Output result) {
  const auto backend = detail::backend_for(policy);
  const index n = map_last - map_first;
  IMPEL_DETAIL_DEVICE_CHECK(device_check::applies_to_v<decltype(backend)>,
                            positions<decltype(detail::lower(backend, map_first))>);
  primitives::map(backend, n, detail::gathered(detail::lower(backend, input), detail::lower(backend, map_first)),
                  detail::lower(backend, result));
  return result + n;
}

template <class Policy, class Map, class Stencil, class Input, class Output, class Predicate = is_true>
IMPEL_HOST_DEVICE Output gather_if(execution_policy<Policy>& policy, Map map_first, Map map_last, Stencil stencil,
                                   Input input, Output result, Predicate predicate = {}) {
  const auto backend = detail::backend_for(policy);
  const index n = map_last - map_first;
  IMPEL_DETAIL_DEVICE_CHECK(device_check::applies_to_v<decltype(backend)>,
                            positions<decltype(detail::lower(backend, map_first))>);
  detail::map_where(backend, n, detail::applied<bool>(backend, predicate, stencil),
                    detail::gathered(detail::lower(backend, input), detail::lower(backend, map_first)),
                    detail::lower(backend, result));
  return result + n;
}

}  // namespace detail::generic

IMPEL_DETAIL_ALGORITHM(gather)
IMPEL_DETAIL_ALGORITHM(gather_if)
IMPEL_NAMESPACE_END
