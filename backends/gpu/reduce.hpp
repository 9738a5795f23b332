// reduce, in one launch: each block reduces a few tiles, and the last of a group to finish reduces their totals, and so
// on up.
//
// The result is the fold of one node for each set bit of n (base/tree_order.hpp). Those are exactly the nodes that find
// no right partner as the tree is built, so whoever holds one sets it aside, and one thread folds them at the end.
#pragma once

#include "../base/tree_order.hpp"
#include "map.hpp"
#include "tile_reduction.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Source, class T, class Op, class Result>
struct reduce_kernel {
  static constexpr int value_bytes = sizeof(T);
  static constexpr bool is_wide = value_bytes > 64;
  // Larger values fill the registers. Three blocks must still fit, so that one loads while another shuffles (H200).
  static constexpr int threads = value_bytes > 32 && value_bytes <= 128 ? 128 : 256;
  static constexpr int resident_blocks = value_bytes > 16 && !is_wide ? 3 : 1;
  // 128 bytes a thread (H100). Wide values take longer runs, to keep a tile's total within two bits an element.
  static constexpr int run = is_wide            ? detail::ceil_power_of_two(detail::divide_up(4 * value_bytes, threads))
                             : value_bytes > 32 ? 1
                             : arrays_of<Source>::bytes == 0 ? 2
                                                             : run_length_v<Source>;
  static constexpr int row_cost = run * detail::larger(4 * arrays_of<Source>::bytes, detail::larger(8, value_bytes));
  static constexpr int rows = is_wide            ? 1
                              : value_bytes > 32 ? 8
                                                 : detail::floor_power_of_two(detail::smaller(8, 512 / row_cost));
  static constexpr int tile = threads * rows * run;
  // Totals are few, so they need no vector loads.
  static constexpr int total_run = is_wide ? 1 : value_bytes <= 8 ? 8 : 4;
  static constexpr int total_tile = threads * total_run;
  // A block loads nothing while it reports its arrival. Three blocks are too few to hide that (H200).
  static constexpr int most_tiles_per_block = resident_blocks > 1 ? 4 : 1;

  template <int Width>
  struct storage {
    tile_reduction<T, threads, rows, run, Width> elements;
    tile_reduction<T, threads, 1, total_run, Width> totals;
    bool is_last;
  };

  index n;
  int tiles_per_block;  // a power of two
  bool aligned;
  Source source;
  maybe<T> init;
  Op op;
  Result result;
  slot<T>* totals;
  slot<T>* unpaired;  // one for each bit of n
  std::uint64_t* arrivals;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    const int own_tiles = most_tiles_per_block > 1 ? tiles_per_block : 1;
    const index first_tile = group.block() * own_tiles;
    IMPEL_NO_UNROLL
    for (int k = 0; k < own_tiles && (k == 0 || (first_tile + k) * tile < n); ++k) {
      if (k > 0) group.sync();
      reduce_tile(group, shared.elements, first_tile + k);
    }
    if (!reduce_totals(group, shared, first_tile, own_tiles) || group.rank() != 0) return;
    maybe<T> total = init;
    IMPEL_NO_UNROLL
    for (auto bits = static_cast<std::uint64_t>(n); bits != 0;) {
      const int level = Group::highest(bits);
      total.append(op, unpaired[level].value);
      bits ^= std::uint64_t{1} << level;
    }
    gpu::deliver(group, result, *total);
  }

 private:
  template <class Group, class Reduction>
  IMPEL_KERNEL_CODE void reduce_tile(const Group& group, Reduction& reduction, index number) const {
    const index first = number * tile;
    const int count = gpu::tile_count(n, first, tile);
    const auto unaligned_at = [&](int p) { return shifted<Source>{source, first + p}; };
    slot<T> nodes[rows];
    gpu::blank(nodes);
    if (is_wide || count < tile) {
      const join_ragged<T, Op> join{op, count, unpaired};
      Reduction::load(group, unaligned_at, join, nodes);
      reduction.combine(group, join, nodes);
    } else if constexpr (!is_wide) {
      const join_all<Op> join{op};
      if (aligned) {
        Reduction::load(group, [&](int p) { return detail::aligned_from<run>(source, first + p); }, join, nodes);
      } else {
        Reduction::load(group, unaligned_at, join, nodes);
      }
      reduction.combine(group, join, nodes);
    }
    if (group.rank() == 0 && count == tile) totals[number].put(nodes[0].value);
  }

  /// Climbs while this block is the last of its group, and returns whether it reached the top.
  template <class Group>
  IMPEL_KERNEL_CODE bool reduce_totals(const Group& group, storage<Group::width>& shared, index position,
                                       int per_block) const {
    slot<T>* level = unpaired + detail::log2_of(tile);
    index members = detail::divide_up<index>(n, tile);
    index below = 0;  // the members of all lower levels
    IMPEL_NO_UNROLL
    for (index full = n / tile; full > 0; full /= total_tile, level += detail::log2_of(total_tile)) {
      const index first = position / total_tile * total_tile;
      slot<T>* const own = totals + below + first;
      std::uint64_t* const arrived =
          arrivals + (below + members + position / total_tile - detail::divide_up<index>(n, tile));
      const int blocks = detail::divide_up(gpu::tile_count(members, first, total_tile), per_block);
      if (!gpu::finishes_last(group, arrived, blocks, shared.is_last)) return false;
      per_block = 1;
      const join_ragged<T, Op> join{op, gpu::tile_count(full, first, total_tile), level};
      slot<T> nodes[1];
      gpu::blank(nodes);
      shared.totals.load(group, [&](int p) { return memory<T>{__builtin_addressof(own[p].value)}; }, join, nodes);
      shared.totals.combine(group, join, nodes);
      below += members;
      position /= total_tile;
      members = detail::divide_up<index>(members, total_tile);
      if (group.rank() == 0 && join.count == total_tile) totals[below + position].put(nodes[0].value);
    }
    group.sync();
    return true;
  }
};

template <class Vendor, class Source, class T, class Op, class Destination>
auto reduce(call<Vendor>& call, index n, const Source& source, const maybe<T>& init, const Op& op,
            const Destination& destination) {
  if (n == 0) return gpu::deliver_from_host(call, destination, *init);
  const auto result = call.template final_sink<T>(destination);
  using kernel = reduce_kernel<Source, T, Op, std::decay_t<decltype(result)>>;
  const index tiles = detail::divide_up<index>(n, kernel::tile);
  const index groups = tiles / (kernel::total_tile - 1) + 8;  // at most, over all levels
  slot<T>* totals = nullptr;
  slot<T>* unpaired = nullptr;
  call.take_scratch([&](arena& memory) {
    totals = memory.take<slot<T>>(tiles + groups);
    unpaired = memory.take<slot<T>>(64);
  });
  std::uint64_t* arrivals = tiles > 1 ? call.take_board(groups).counters : nullptr;
  const bool aligned = gpu::has_aligned_runs<kernel::run>(source);
  const int per_block = detail::floor_power_of_two(
      detail::clamped<int>(tiles / (index{4} * call.multiprocessors()), 1, kernel::most_tiles_per_block));
  call.launch(detail::divide_up<index>(tiles, per_block),
              kernel{n, per_block, aligned, source, init, op, result, totals, unpaired, arrivals});
  return call.template finish<T>(result);
}

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
