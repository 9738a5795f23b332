// The last kernel of a radix sort: it brings the rows home if an odd number of passes left them in scratch.
//
// If the plan sorted only the top digits, rows that share those form short runs, and on its way each row finds its
// place by comparing itself with the others of its run. A long run that is out of order spoils that, and is reported.
#pragma once

#include "../call.hpp"
#include "../rows.hpp"
#include "plan.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu::radix {

template <class Keys, class Values, class Encoder>
struct finish_kernel {
  using bits = typename Encoder::bits;
  static constexpr int threads = 256;
  static constexpr int resident_blocks = 6;
  static constexpr int items = row_bytes_v<Keys> + row_bytes_v<Values> <= 12 ? 4 : 2;
  static constexpr int tile = threads * items;
  static constexpr int longest_run = 64;
  template <int Width>
  using storage = no_storage;

  index n;
  index blocks;
  two_sides<Keys, Values> sides;
  Encoder encode;
  const plan* passes;
  std::uint32_t* spoiled;  // null: only copy

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, no_storage& /*shared*/) const {
    if (passes->passes % 2 == 0) return;
    const int unsorted_bits = spoiled == nullptr ? 0 : passes->unsorted_bits;
    bool spoils = false;
    for (index first = group.block() * tile; first < n; first += blocks * tile) {
      if (group.rank() == 0) gpu::prefetch(group, sides.spare.keys, first + blocks * tile, tile, n);
      if (group.rank() == 0) gpu::prefetch(group, sides.spare.values, first + blocks * tile, tile, n);
      const auto load = [&](int p) { return sides.spare.load(first + p); };
      gpu::copy_tile<row, threads, items>(group, gpu::tile_count(n, first, tile), load, [&](int p, const row& own) {
        const index i = first + p;
        const index place = unsorted_bits == 0 ? i : i + displacement(i, encode(own.key), unsorted_bits, spoils);
        sides.user.store(place, own);
      });
    }
    if (spoils) *spoiled = 1;
  }

 private:
  using row = typename rows<Keys, Values>::row;

  /// How far row i moves within its run.
  IMPEL_KERNEL_CODE int displacement(index i, bits code, int unsorted_bits, bool& spoils) const {
    const shifted<Keys> around{sides.spare.keys, i};
    const auto low_bits = static_cast<bits>((bits{1} << unsorted_bits) - 1);
    const auto run_first = static_cast<bits>(code & ~low_bits);
    const auto run_last = static_cast<bits>(code | low_bits);
    const auto room_before = static_cast<int>(detail::smaller<index>(i, longest_run));
    const auto room_after = static_cast<int>(detail::smaller<index>(n - 1 - i, longest_run));
    int moves = 0;
    int before = 0;
    IMPEL_NO_UNROLL
    for (; before < room_before; ++before) {
      const bits other = encode(around(-1 - before));
      if (other < run_first) break;
      moves -= other > code ? 1 : 0;
    }
    int after = 0;
    IMPEL_NO_UNROLL
    for (; after < room_after; ++after) {
      const bits other = encode(around(1 + after));
      if (other > run_last) break;
      moves += other < code ? 1 : 0;
    }
    // In a longer run not every row saw all others. It is in order only if none of them wants to move.
    spoils |= before + after >= longest_run && moves != 0;
    return moves;
  }
};

}  // namespace detail::gpu::radix
IMPEL_NAMESPACE_END
