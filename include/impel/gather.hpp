/// \file
/// Copies that read from given positions. Each returns the end of the output. Where gather_if skips a position, it
/// reads neither the map nor the input and leaves the output as it was.
///
/// - Defaults: gather_if takes the positions whose stencil is true.
/// - Preconditions: each position that is used lies within the input. The range form checks that.
/// - Aliasing: the output must not overlap the input.
/// - Scratch: none.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// impel::device_vector<int> input = {10, 20, 30}, map = {2, 0, 2}, result(3);
/// impel::gather(map.begin(), map.end(), input.begin(), result.begin());
/// for (int x : result) std::cout << x << ' ';  // Prints: 30 10 30
/// ```
#pragma once

#include "detail/algorithms/gather.hpp"

IMPEL_NAMESPACE_BEGIN

/// Assigns input[map[i]] to result[i].
template <class MapIt, class RandomIt, class OutputIt, class = detail::iterator_call<MapIt, RandomIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
gather(MapIt map_first, MapIt map_last, RandomIt input, OutputIt result) {
  return detail::dispatch<detail::gather_algorithm, detail::input<MapIt>, detail::input<RandomIt>,
                          detail::output<OutputIt>>(detail::system_for<MapIt, RandomIt, OutputIt>(), map_first,
                                                    map_last, input, result);
}

/// Assigns input[map[i]] to result[i].
template <class Policy, class MapIt, class RandomIt, class OutputIt,
          class = detail::policy_call<Policy, MapIt, RandomIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
gather(const detail::execution_policy_base<Policy>& policy, MapIt map_first, MapIt map_last, RandomIt input,
       OutputIt result) {
  return detail::dispatch<detail::gather_algorithm, detail::input<MapIt>, detail::input<RandomIt>,
                          detail::output<OutputIt>>(policy, map_first, map_last, input, result);
}

/// Assigns input[map[i]] to result[i] where stencil[i] is true.
template <class MapIt, class StencilIt, class RandomIt, class OutputIt,
          class = detail::iterator_call<MapIt, StencilIt, RandomIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
gather_if(MapIt map_first, MapIt map_last, StencilIt stencil, RandomIt input, OutputIt result) {
  return detail::dispatch<detail::gather_if_algorithm, detail::input<MapIt>, detail::input<StencilIt>,
                          detail::input<RandomIt>, detail::output<OutputIt>>(
      detail::system_for<MapIt, StencilIt, RandomIt, OutputIt>(), map_first, map_last, stencil, input, result);
}

/// Assigns input[map[i]] to result[i] where stencil[i] is true.
template <class Policy, class MapIt, class StencilIt, class RandomIt, class OutputIt,
          class = detail::policy_call<Policy, MapIt, StencilIt, RandomIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
gather_if(const detail::execution_policy_base<Policy>& policy, MapIt map_first, MapIt map_last, StencilIt stencil,
          RandomIt input, OutputIt result) {
  return detail::dispatch<detail::gather_if_algorithm, detail::input<MapIt>, detail::input<StencilIt>,
                          detail::input<RandomIt>, detail::output<OutputIt>>(policy, map_first, map_last, stencil,
                                                                             input, result);
}

/// Assigns input[map[i]] to result[i] where pred(stencil[i]) is true.
template <class MapIt, class StencilIt, class RandomIt, class OutputIt, class Predicate,
          class = detail::iterator_call<MapIt, StencilIt, RandomIt, OutputIt, Predicate>>
IMPEL_HOST_DEVICE OutputIt
gather_if(MapIt map_first, MapIt map_last, StencilIt stencil, RandomIt input, OutputIt result, Predicate pred) {
  return detail::dispatch<detail::gather_if_algorithm, detail::input<MapIt>, detail::input<StencilIt>,
                          detail::input<RandomIt>, detail::output<OutputIt>, detail::callable<Predicate, 1>>(
      detail::system_for<MapIt, StencilIt, RandomIt, OutputIt>(), map_first, map_last, stencil, input, result, pred);
}

/// Assigns input[map[i]] to result[i] where pred(stencil[i]) is true.
template <class Policy, class MapIt, class StencilIt, class RandomIt, class OutputIt, class Predicate,
          class = detail::policy_call<Policy, MapIt, StencilIt, RandomIt, OutputIt, Predicate>>
IMPEL_HOST_DEVICE OutputIt
gather_if(const detail::execution_policy_base<Policy>& policy, MapIt map_first, MapIt map_last, StencilIt stencil,
          RandomIt input, OutputIt result, Predicate pred) {
  return detail::dispatch<detail::gather_if_algorithm, detail::input<MapIt>, detail::input<StencilIt>,
                          detail::input<RandomIt>, detail::output<OutputIt>, detail::callable<Predicate, 1>>(
      policy, map_first, map_last, stencil, input, result, pred);
}

IMPEL_NAMESPACE_END
