// Implements <impel/shuffle.hpp>.
//
// The engine seeds a pseudo-random permutation of the indices (random/random_bijection.hpp) that any thread can
// evaluate at any index. shuffle_copy is a gather through it. shuffle moves the range to scratch and gathers it back,
// or swaps in place inside a kernel.
#pragma once

#include "../primitives/sort_in_place.hpp"
#include "../random/random_bijection.hpp"
#include "common/workspace.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class View>
IMPEL_INLINE permuted<value_t<View>, View, random_bijection> shuffled(const View& view, const random_bijection& order) {
  return {view, order};
}

/// Applies the permutation in place, for one thread with no scratch. An element that has already been swapped away is
/// found by following the permutation.
template <class View>
IMPEL_HOST_DEVICE void shuffle_by_swaps(index n, const View& view, const random_bijection& order) {
  for (index i = 0; i < n; ++i) {
    index from = i;
    do from = static_cast<index>(order(from));
    while (from < i);
    primitives::swappable_items<View, discard>::swap_in(view, i, from);
  }
}

template <class Backend, class View>
void shuffle_through_scratch(const Backend& backend, index n, const View& view, const random_bijection& order) {
  scratch_for_t<View> copy{};
  const workspace<Backend> space(backend, [&](arena& memory) { copy = detail::take_scratch_for(memory, view, n); });
  detail::with_cleanup(backend, n, copy, [&] {
    primitives::map(space.without_waiting(), n, detail::moved_from(view), copy);
    primitives::map(backend, n, detail::moved_from(detail::shuffled(copy, order)), view);
  });
}

namespace generic {

template <class Policy, class Iterator, class Engine>
IMPEL_HOST_DEVICE void shuffle(execution_policy<Policy>& policy, Iterator first, Iterator last, Engine& engine) {
  const auto backend = detail::backend_for(policy);
  const index n = last - first;
  if constexpr (runs_in_kernel_v<decltype(backend)>) {
    detail::shuffle_by_swaps(n, detail::lower(backend, first), random_bijection(n, engine));
  } else {
    detail::shuffle_through_scratch(backend, n, detail::lower(backend, first), random_bijection(n, engine));
  }
}

template <class Policy, class Input, class Output, class Engine>
IMPEL_HOST_DEVICE void shuffle_copy(execution_policy<Policy>& policy, Input first, Input last, Output result,
                                    Engine& engine) {
  const auto backend = detail::backend_for(policy);
  const index n = last - first;
  primitives::map(backend, n, detail::shuffled(detail::lower(backend, first), random_bijection(n, engine)),
                  detail::lower(backend, result));
}

}  // namespace generic
}  // namespace detail

// The engine is passed by reference, so the declarations that IMPEL_DETAIL_ALGORITHM makes would not be the best match.
namespace detail::customization {
template <class Policy, class Iterator, class Engine>
not_overloaded shuffle(execution_policy<Policy>&, Iterator, Iterator, Engine&&);
template <class Policy, class Input, class Output, class Engine>
not_overloaded shuffle_copy(execution_policy<Policy>&, Input, Input, Output, Engine&&);
}  // namespace detail::customization

IMPEL_DETAIL_ALGORITHM(shuffle)
IMPEL_DETAIL_ALGORITHM(shuffle_copy)
IMPEL_NAMESPACE_END
