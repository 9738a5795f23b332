// Sorts a copy of keys and values, for the reductions that have no faster way to bring equal keys together.
#pragma once

#include "sorting.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Calls use(sorted_keys, sorted_values). The sort is stable.
template <class Backend, class Keys, class Values, class Compare, class Use>
void with_sorted_copy(const Backend& backend, index n, const Keys& keys, const Values& values, const Compare& before,
                      const Use& use) {
  detail::with_scratch_array<value_t<Keys>>(backend, n, [&](const auto& sorted_keys) {
    detail::with_scratch_array<value_t<Values>>(backend, n, [&](const auto& sorted_values) {
      primitives::map(backend, n, keys, sorted_keys);
      primitives::map(backend, n, values, sorted_values);
      detail::sort_views(backend, n, sorted_keys, sorted_values, before);
      use(sorted_keys, sorted_values);
    });
  });
}

}  // namespace detail
IMPEL_NAMESPACE_END
