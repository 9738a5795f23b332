// reduce: workers compute the nodes of power-of-two tiles, and the caller finishes the tree.
#pragma once

#include "for_each.hpp"
#include "tree_reduce.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// Enough tiles to share evenly, and few enough that their nodes are quick to combine and fit in 512 KiB. It does not
/// depend on the number of threads (see tree.hpp).
template <class T, class Source, class Op>
index reduce_tile(index n) {
  constexpr bool has_user_code = runs_user_code_v<Source, Op>;
  constexpr std::size_t node_bytes = sizeof(maybe<T>);
  if (has_user_code && known::is_order_free_v<Op, T>) return detail::floor_power_of_two(n / 256);

  const index tiles = detail::clamp<index>((256 << 10) / static_cast<index>(node_bytes), 1, n < (1 << 22) ? 64 : 512);
  constexpr bool is_computed = has_user_code || (!is_stored_as_v<T, Source> && !is_extremum_v<T, Source, Op>);
  if (is_computed && worker_pool::is_short_pass(n, sizeof(T))) return detail::floor_power_of_two(2 * n / tiles);
  return detail::max(detail::floor_power_of_two(n / tiles), node_bytes <= 32 ? tree_block : 16);
}

template <class Source, class T, class Op>
T reduce(const worker_pool& everyone, index n, const Source& source, const maybe<T>& init, const Op& op) {
  if (init && n == 0) return *init;
  const index tile = cpu::reduce_tile<T, Source, Op>(n);
  const index tiles = n / tile;

  // The nodes of the whole tiles, and then one for each set bit of what is left.
  const index count = tiles + __builtin_popcountll(static_cast<std::uint64_t>(n % tile));
  const scratch_array<maybe<T>> nodes(everyone, count);
  const index pieces = detail::divide_up(n, tile);
  const auto reduce_pieces = [&](range mine) __attribute__((noinline)) {
    const tree_reducer<T, Source, Op> reducer{source, op};
    const index last = detail::min(mine.last * tile, n);
    for (index first = mine.first * tile, size = tile, k = mine.first; first < last; first += size, ++k) {
      while (size > last - first) size /= 2;
      nodes[k].set(reducer.node(first, size));
    }
  };
  if constexpr (runs_user_code_v<Source, Op>) {
    cpu::for_each_range(everyone, pieces, cost::unknown, reduce_pieces, tile);
  } else {
    const worker_pool workers = everyone.for_pass(n, sizeof(T)).at_most(pieces);
    const int tasks = cpu::tasks_for(workers, n);
    workers.run(tasks, [&](int task) { reduce_pieces(range{0, pieces}.part(task, tasks)); });
  }

  // In place, the node of each aligned run of tiles replaces that of its first tile.
  for (index width = 1; width < tiles; width *= 2) {
    for (index k = 0; k + 2 * width <= tiles; k += 2 * width) nodes[k].append(op, *nodes[k + width]);
  }
  if (init) {
    T first = *init;
    nodes[0].set(op(first, *nodes[0]));
  }
  const auto after = [&](index k) { return k + (k < tiles ? detail::floor_power_of_two(tiles - k) : 1); };
  for (index k = after(0); k < count; k = after(k)) nodes[0].append(op, static_cast<T&&>(*nodes[k]));
  return static_cast<T&&>(*nodes[0]);
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
