// reduce: workers compute the nodes of power-of-two tiles, and the caller finishes the tree.
#pragma once

#include "team.hpp"
#include "tree.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// Enough tiles to share evenly, and few enough that their nodes are quick to combine and fit in 512 KiB.
inline index reduce_tile(index n, std::size_t node_bytes) {
  const index tiles = detail::clamped<index>((256 << 10) / static_cast<index>(node_bytes), 1, n < (1 << 22) ? 64 : 512);
  return detail::larger(detail::floor_power_of_two(n / tiles), node_bytes <= 32 ? tree_block : 16);
}

template <class Source, class T, class Op>
T reduce(const team& everyone, index n, const Source& source, const maybe<T>& init, const Op& op) {
  if (init && n == 0) return *init;
  const index tile = cpu::reduce_tile(n, sizeof(maybe<T>));
  const index tiles = n / tile;

  // The nodes of the whole tiles, and then one for each set bit of what is left.
  const index count = tiles + __builtin_popcountll(static_cast<std::uint64_t>(n % tile));
  const scratch_array<maybe<T>> nodes(everyone, count);
  const index pieces = detail::divide_up(n, tile);
  const team workers = everyone.for_pass(n, sizeof(T)).at_most(pieces);
  workers.run([&](int worker) {
    const tree_reducer<T, Source, Op> reducer{source, op};
    const range mine = range{0, pieces}.part(worker, workers.size());
    const index last = detail::smaller(mine.last * tile, n);
    for (index first = mine.first * tile, size = tile, k = mine.first; first < last; first += size, ++k) {
      while (size > last - first) size /= 2;
      nodes[k].set(reducer.node(first, size));
    }
  });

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
