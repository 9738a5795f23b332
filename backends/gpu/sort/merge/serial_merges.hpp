// Finishes a sort whose comparator has contradicted itself (passes.hpp). Otherwise its kernel returns at once.
//
// One block merges a whole pair of runs from front to back, as a serial merge sort would, so there are no cuts that
// could disagree. Of two blocks that make neighbouring runs, the later one goes on to merge them, so none ever waits.
#pragma once

#include "../../block/merge_tile.hpp"
#include "../../runtime/call.hpp"
#include "passes.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Keys, class Values, class Compare>
struct serial_merges_kernel {
  using inputs = tile_inputs<shifted<Keys>, shifted<Keys>>;
  static constexpr int threads = 512;
  static constexpr int resident_blocks = 1;
  static constexpr int items = odd_items(threads, inputs::staged_bytes, 46 << 10, 7);
  static constexpr int step = threads * items / 2;

  template <int Width>
  struct storage {
    tile_merge<inputs, threads, items, true> merge;
    bool is_later;
  };

  ping_pong<Keys, Values, true> passes;
  int tile;             // the length of the runs before the first pass
  int levels_per_pass;  // of two-way merges; odd, so that the last level ends on the same side as the last pass
  Compare before;
  index blocks;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    const int rejected = passes.rejected_pass(group);
    if (rejected < 0) return;
    const int lowest = rejected * levels_per_pass;
    const index pair_length = index{tile} << (lowest + 1);
    IMPEL_NO_UNROLL
    for (index first = group.block() * pair_length; first < passes.n; first += blocks * pair_length) {
      climb(group, shared, first / tile, lowest);
    }
  }

  /// After the last pass.
  template <class Vendor, bool Checked>
  static void launch(call<Vendor>& call, const ping_pong<Keys, Values, Checked>& passes, int tile, int levels_per_pass,
                     const Compare& before) {
    if constexpr (Checked) {
      const index blocks = call.multiprocessors();
      if (passes.passes > 0) call.launch(blocks, serial_merges_kernel{passes, tile, levels_per_pass, before, blocks});
    }
  }

 private:
  /// Merges the pair that holds a tile at each level from `level` up, while this block is the later of two.
  template <class Group, class Storage>
  IMPEL_KERNEL_CODE void climb(const Group& group, Storage& shared, index own_tile, int level) const {
    IMPEL_NO_UNROLL
    for (; level < passes.passes * levels_per_pass; ++level) {
      const index run = index{1} << level;  // in tiles
      const index first_tile = own_tile & -(2 * run);
      merge_pair(group, shared, passes.passes + level, first_tile * tile, run * tile);

      const index middle_of_next = (own_tile & -(4 * run)) + 2 * run;
      if (middle_of_next * tile >= passes.n) continue;  // the new run has no neighbour
      if (group.rank() == 0) {
        group.fence();
        shared.is_later = group.add(passes.arrivals + middle_of_next, 1) != 0;
        group.fence();
      }
      group.sync();
      if (!shared.is_later) return;
    }
  }

  /// A step stages as many rows of each run as it writes, so it cannot run out of either before the run ends.
  template <class Group, class Storage>
  IMPEL_KERNEL_CODE void merge_pair(const Group& group, Storage& shared, int side, index first, index run) const {
    const rows<Keys, Values> from = passes.sides.side(side);
    const rows<Keys, Values> to = passes.sides.side(side + 1);
    const auto pair = gpu::adjacent_pair(from.keys, passes.n, first, run);
    IMPEL_NO_UNROLL
    for (cut<index> done{0, 0}; done.a + done.b < pair.a_count + pair.b_count; group.sync()) {
      const int a_count = gpu::tile_count(pair.a_count, done.a, step);
      const inputs piece{pair, done, a_count, a_count + gpu::tile_count(pair.b_count, done.b, step)};
      const int outputs = detail::min(piece.count, step);
      shared.merge(group, piece, outputs, before, gpu::pair_sinks(from, to, first), first + done.a + done.b);
      const int from_a = shared.merge.taken_from_a(outputs);
      done = {done.a + from_a, done.b + outputs - from_a};
    }
  }
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
