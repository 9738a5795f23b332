/// \file
/// Copies that write to given positions. To combine the elements that share a position, see <impel/scatter_reduce.hpp>.
///
/// - Defaults: scatter_if takes the elements whose stencil is true.
/// - Preconditions: no two elements go to one position, and each position lies within the output. The range form checks
///   the latter.
/// - Aliasing: the output must not overlap the input, the map or the stencil.
/// - Scratch: none, but a blocking scatter of 48 MiB or more to random positions on a GPU takes a copy of its input if
///   it can.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// impel::device_vector<int> input = {10, 20, 30}, map = {2, 0, 1}, result(3);
/// impel::scatter(input.begin(), input.end(), map.begin(), result.begin());
/// for (int x : result) std::cout << x << ' ';  // Prints: 20 30 10
/// ```
#pragma once

#include "detail/algorithms/scatter.hpp"

IMPEL_NAMESPACE_BEGIN

/// Assigns element i to result[map[i]].
template <class InputIt, class MapIt, class RandomIt, class = detail::iterator_call<InputIt, MapIt, RandomIt>>
IMPEL_HOST_DEVICE void
scatter(InputIt first, InputIt last, MapIt map, RandomIt result) {
  detail::dispatch<detail::scatter_algorithm, detail::input<InputIt>, detail::input<MapIt>, detail::output<RandomIt>>(
      detail::system_for<InputIt, MapIt, RandomIt>(), first, last, map, result);
}

/// Assigns element i to result[map[i]].
template <class Policy, class InputIt, class MapIt, class RandomIt,
          class = detail::policy_call<Policy, InputIt, MapIt, RandomIt>>
IMPEL_HOST_DEVICE void
scatter(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, MapIt map, RandomIt result) {
  detail::dispatch<detail::scatter_algorithm, detail::input<InputIt>, detail::input<MapIt>, detail::output<RandomIt>>(
      policy, first, last, map, result);
}

/// Assigns element i to result[map[i]] where stencil[i] is true.
template <class InputIt, class MapIt, class StencilIt, class RandomIt,
          class = detail::iterator_call<InputIt, MapIt, StencilIt, RandomIt>>
IMPEL_HOST_DEVICE void
scatter_if(InputIt first, InputIt last, MapIt map, StencilIt stencil, RandomIt result) {
  detail::dispatch<detail::scatter_if_algorithm, detail::input<InputIt>, detail::input<MapIt>, detail::input<StencilIt>,
                   detail::output<RandomIt>>(detail::system_for<InputIt, MapIt, StencilIt, RandomIt>(), first, last,
                                             map, stencil, result);
}

/// Assigns element i to result[map[i]] where stencil[i] is true.
template <class Policy, class InputIt, class MapIt, class StencilIt, class RandomIt,
          class = detail::policy_call<Policy, InputIt, MapIt, StencilIt, RandomIt>>
IMPEL_HOST_DEVICE void
scatter_if(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, MapIt map,
           StencilIt stencil, RandomIt result) {
  detail::dispatch<detail::scatter_if_algorithm, detail::input<InputIt>, detail::input<MapIt>, detail::input<StencilIt>,
                   detail::output<RandomIt>>(policy, first, last, map, stencil, result);
}

/// Assigns element i to result[map[i]] where pred(stencil[i]) is true.
template <class InputIt, class MapIt, class StencilIt, class RandomIt, class Predicate,
          class = detail::iterator_call<InputIt, MapIt, StencilIt, RandomIt, Predicate>>
IMPEL_HOST_DEVICE void
scatter_if(InputIt first, InputIt last, MapIt map, StencilIt stencil, RandomIt result, Predicate pred) {
  detail::dispatch<detail::scatter_if_algorithm, detail::input<InputIt>, detail::input<MapIt>, detail::input<StencilIt>,
                   detail::output<RandomIt>, detail::callable<Predicate, 1>>(
      detail::system_for<InputIt, MapIt, StencilIt, RandomIt>(), first, last, map, stencil, result, pred);
}

/// Assigns element i to result[map[i]] where pred(stencil[i]) is true.
template <class Policy, class InputIt, class MapIt, class StencilIt, class RandomIt, class Predicate,
          class = detail::policy_call<Policy, InputIt, MapIt, StencilIt, RandomIt, Predicate>>
IMPEL_HOST_DEVICE void
scatter_if(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, MapIt map,
           StencilIt stencil, RandomIt result, Predicate pred) {
  detail::dispatch<detail::scatter_if_algorithm, detail::input<InputIt>, detail::input<MapIt>, detail::input<StencilIt>,
                   detail::output<RandomIt>, detail::callable<Predicate, 1>>(policy, first, last, map, stencil, result,
                                                                             pred);
}

IMPEL_NAMESPACE_END
