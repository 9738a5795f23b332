/// \file
/// Algorithms over the tiles of a grid. The last tiles along an axis may be smaller. Tiles are numbered row by row.
///
/// - Defaults: without a policy, a call runs on `device`. The operator is plus, and `init` is T(0).
/// - Preconditions: the output of reduce_tiles has room for a value for each tile, and its operator is associative.
/// - Aliasing: that output must not overlap the grid.
/// - Scratch: none, but what for_each_tile asks for its teams.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// impel::device_vector<int> pixels = {1, 2, 3, 4, 5, 6}, brightest(2);
/// impel::reduce_tiles(impel::grid(pixels.data(), 2, 3), {2, 2}, brightest.begin(), 0, impel::maximum<int>());
/// for (int x : brightest) std::cout << x << ' ';  // Prints: 5 6
/// ```
#pragma once

#include "detail/algorithms/tiles.hpp"
#include "grid.hpp"
#include "team.hpp"

IMPEL_NAMESPACE_BEGIN

/// A part of a larger grid.
template <class T, int N>
class tile : public grid<T, N> {
 public:
  /// Where in the whole grid its first element is.
  IMPEL_INLINE std::int64_t origin(int axis) const { return detail::along<N>(origin_, axis); }
  IMPEL_INLINE std::int64_t number() const { return number_; }

 private:
  friend struct detail::tile_source<T, N>;

  IMPEL_INLINE tile(const detail::box<T>& elements, const detail::triple& origin, std::int64_t number)
      : grid<T, N>(elements), origin_(origin), number_(number) {}

  detail::triple origin_;
  std::int64_t number_;
};

/// Calls f(team, tile) with one team for each tile. `size` and `scratch` are as in for_each_team.
template <class Policy, class T, int N, class Function, class TeamSize = team_per_block_t,
          class Scratch = detail::no_team_scratch>
void
for_each_tile(const detail::execution_policy_base<Policy>& policy, grid<T, N> elements,
              detail::type_identity_t<extents<N>> shape, Function f, TeamSize size = {}, Scratch scratch = {}) {
  detail::dispatch_from_host<detail::for_each_tile_algorithm, detail::callable<Function, 2>,
                             detail::team_options<TeamSize, Scratch>>(policy, elements, shape, f, size, scratch);
}

/// Calls f(team, tile) with one team for each tile. `size` and `scratch` are as in for_each_team. It runs on `device`.
template <class T, int N, class Function, class TeamSize = team_per_block_t, class Scratch = detail::no_team_scratch>
void
for_each_tile(grid<T, N> elements, detail::type_identity_t<extents<N>> shape, Function f, TeamSize size = {},
              Scratch scratch = {}) {
  impel::for_each_tile(device, elements, shape, f, size, scratch);
}

/// Writes the reduction of each tile's elements, taken row by row. Returns the end of the output.
template <class Policy, class Element, int N, class OutputIt, class T = std::remove_const_t<Element>,
          class BinaryOp = plus<T>>
OutputIt
reduce_tiles(const detail::execution_policy_base<Policy>& policy, grid<Element, N> elements,
             detail::type_identity_t<extents<N>> shape, OutputIt result, T init = detail::zero<T>(), BinaryOp op = {}) {
  return detail::dispatch_from_host<detail::reduce_tiles_algorithm, detail::output<OutputIt>,
                                    detail::callable<BinaryOp, 2>>(policy, elements, shape, result, init, op);
}

/// Writes the reduction of each tile's elements, taken row by row. Returns the end of the output. It runs on `device`.
template <class Element, int N, class OutputIt, class T = std::remove_const_t<Element>, class BinaryOp = plus<T>>
OutputIt
reduce_tiles(grid<Element, N> elements, detail::type_identity_t<extents<N>> shape, OutputIt result,
             T init = detail::zero<T>(), BinaryOp op = {}) {
  return impel::reduce_tiles(device, elements, shape, result, init, op);
}

IMPEL_NAMESPACE_END
