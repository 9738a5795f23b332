/// Copies that write to given positions. Two elements must not go to one position, and the output must not overlap the
/// input.
#pragma once

#include "detail/algorithms/scatter.hpp"

IMPEL_NAMESPACE_BEGIN

/// Assigns element i to result[map[i]].
template <class InputIt, class MapIt, class RandomIt, class = detail::iterator_call<InputIt, MapIt, RandomIt>>
IMPEL_HOST_DEVICE void scatter(InputIt first, InputIt last, MapIt map, RandomIt result) {
  detail::dispatch<detail::scatter_algorithm, detail::input<InputIt>, detail::input<MapIt>, detail::output<RandomIt>>(
      detail::system_for<InputIt, MapIt, RandomIt>(), first, last, map, result);
}

/// Assigns element i to result[map[i]].
template <class Policy, class InputIt, class MapIt, class RandomIt,
          class = detail::policy_call<Policy, InputIt, MapIt, RandomIt>>
IMPEL_HOST_DEVICE void scatter(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last,
                               MapIt map, RandomIt result) {
  detail::dispatch<detail::scatter_algorithm, detail::input<InputIt>, detail::input<MapIt>, detail::output<RandomIt>>(
      policy, first, last, map, result);
}

/// Assigns element i to result[map[i]] where stencil[i] is true.
template <class InputIt, class MapIt, class StencilIt, class RandomIt,
          class = detail::iterator_call<InputIt, MapIt, StencilIt, RandomIt>>
IMPEL_HOST_DEVICE void scatter_if(InputIt first, InputIt last, MapIt map, StencilIt stencil, RandomIt result) {
  detail::dispatch<detail::scatter_if_algorithm, detail::input<InputIt>, detail::input<MapIt>, detail::input<StencilIt>,
                   detail::output<RandomIt>>(detail::system_for<InputIt, MapIt, StencilIt, RandomIt>(), first, last,
                                             map, stencil, result);
}

/// Assigns element i to result[map[i]] where stencil[i] is true.
template <class Policy, class InputIt, class MapIt, class StencilIt, class RandomIt,
          class = detail::policy_call<Policy, InputIt, MapIt, StencilIt, RandomIt>>
IMPEL_HOST_DEVICE void scatter_if(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last,
                                  MapIt map, StencilIt stencil, RandomIt result) {
  detail::dispatch<detail::scatter_if_algorithm, detail::input<InputIt>, detail::input<MapIt>, detail::input<StencilIt>,
                   detail::output<RandomIt>>(policy, first, last, map, stencil, result);
}

/// Assigns element i to result[map[i]] where pred(stencil[i]) is true.
template <class InputIt, class MapIt, class StencilIt, class RandomIt, class Predicate,
          class = detail::iterator_call<InputIt, MapIt, StencilIt, RandomIt, Predicate>>
IMPEL_HOST_DEVICE void scatter_if(InputIt first, InputIt last, MapIt map, StencilIt stencil, RandomIt result,
                                  Predicate pred) {
  detail::dispatch<detail::scatter_if_algorithm, detail::input<InputIt>, detail::input<MapIt>, detail::input<StencilIt>,
                   detail::output<RandomIt>, detail::callable<Predicate, 1>>(
      detail::system_for<InputIt, MapIt, StencilIt, RandomIt>(), first, last, map, stencil, result, pred);
}

/// Assigns element i to result[map[i]] where pred(stencil[i]) is true.
template <class Policy, class InputIt, class MapIt, class StencilIt, class RandomIt, class Predicate,
          class = detail::policy_call<Policy, InputIt, MapIt, StencilIt, RandomIt, Predicate>>
IMPEL_HOST_DEVICE void scatter_if(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last,
                                  MapIt map, StencilIt stencil, RandomIt result, Predicate pred) {
  detail::dispatch<detail::scatter_if_algorithm, detail::input<InputIt>, detail::input<MapIt>, detail::input<StencilIt>,
                   detail::output<RandomIt>, detail::callable<Predicate, 1>>(policy, first, last, map, stencil, result,
                                                                             pred);
}

IMPEL_NAMESPACE_END
