// reduce, in one launch: each block reduces a few tiles, and the last of a group to finish reduces their totals, and so
// on up.
//
// The result is the fold of one node for each set bit of n (base/tree_order.hpp). Those are exactly the nodes that find
// no right partner as the tree is built, so whoever holds one sets it aside, and one thread folds them at the end.
#pragma once

#include "../../base/function.hpp"
#include "../../base/tree_order.hpp"
#include "../block/tile_reduction.hpp"
#include "map.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// Whether a source computes its elements with a user's functor.
template <class Source>
inline constexpr bool calls_functor_v = false;
template <class Result, class F, class... Sources>
inline constexpr bool calls_functor_v<mapped<device_function<Result, F>, Sources...>> = true;
template <class F, class... Sources>
inline constexpr bool calls_functor_v<mapped<F, Sources...>> = (calls_functor_v<Sources> || ...);
template <class Value, class Reference, class... Columns>
inline constexpr bool calls_functor_v<zipped<Value, Reference, Columns...>> = (calls_functor_v<Columns> || ...);

template <class Source, class T, class Op, class Result>
struct reduce_kernel {
  static constexpr int value_bytes = sizeof(T);
  static constexpr bool is_wide = value_bytes > 64;
  static constexpr int source_bytes = arrays_of<Source>::bytes;
  // Larger values fill the registers. Several blocks must still fit, so that one loads while another shuffles (H200).
  static constexpr int threads = value_bytes > 32 && value_bytes <= 128 ? 128 : 256;
  // A functor may need many registers, and spilling them costs more than fewer blocks do.
  static constexpr int resident_blocks = is_wide ? 1 : value_bytes > 16 ? 3 : calls_functor_v<Source> ? 0 : 4;
  // 128 bytes a thread (H100). Wide values take longer runs, to keep a tile's total within two bits an element. So do
  // large values that are made from small elements, to save shuffles.
  static constexpr int run = [] {
    if (is_wide) return detail::ceil_power_of_two(detail::divide_up(4 * value_bytes, threads));
    if (value_bytes > 32) return source_bytes <= 8 ? detail::min(run_length_v<Source>, 4) : 1;
    return source_bytes == 0 ? 2 : run_length_v<Source>;
  }();
  static constexpr int row_cost = run * detail::max(4 * source_bytes, detail::max(8, value_bytes));
  // A functor may be slow, and large values are many words, so then a thread takes 16 elements, or two rows.
  static constexpr int most_rows = calls_functor_v<Source> || value_bytes > 32 ? detail::clamp(16 / run, 2, 8) : 8;
  static constexpr int rows = is_wide            ? 1
                              : value_bytes > 32 ? most_rows
                                                 : detail::floor_power_of_two(detail::min(most_rows, 512 / row_cost));
  static constexpr int tile = threads * rows * run;
  // A short range under a functor has short tiles, of one element a thread, so that it spreads over the device. That
  // slows cheap functors down unless all of the tiles are resident at once (H200).
  static constexpr bool has_short_tiles = calls_functor_v<Source> && !is_wide;
  static constexpr int most_short_tiles = value_bytes > 16 ? 384 : 512;
  // A partial tile reads under conditions, so a batch of its items is all live at once, and must fit the registers.
  static constexpr int partial_batch = detail::floor_power_of_two(detail::clamp(128 / (run * value_bytes), 1, rows));
  // Totals are few, so they need no vector loads.
  static constexpr int total_run = is_wide ? 1 : value_bytes <= 8 ? 8 : 4;
  static constexpr int total_tile = threads * total_run;
  // A block loads nothing while it reports its arrival. The resident blocks are too few to hide that (H200).
  static constexpr int most_tiles_per_block = is_wide ? 1 : 8;

  template <int Width>
  struct storage {
    tile_reduction<T, threads, rows, run, Width> elements;
    std::conditional_t<has_short_tiles, tile_reduction<T, threads, 1, 1, Width>, no_storage> short_tile;
    tile_reduction<T, threads, 1, total_run, Width> totals;
    bool is_last;
  };

  index n;
  int tile_bits;        // the logarithm of the size of a tile, short or not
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
    if (!has_short_tiles || 1 << tile_bits == tile) {
      IMPEL_NO_UNROLL
      for (int k = 0; k < own_tiles && (k == 0 || (first_tile + k) * tile < n); ++k) {
        if (k > 0) group.sync();
        reduce_tile(group, shared.elements, first_tile + k);
      }
    } else if constexpr (has_short_tiles) {
      reduce_short_tile(group, shared.short_tile, first_tile);
    }
    if (!reduce_totals(group, shared, first_tile, own_tiles) || group.rank() != 0) return;
    maybe<T> total = init;
    IMPEL_NO_UNROLL
    for (auto bits = static_cast<std::uint64_t>(n); bits != 0;) {
      const int level = Group::highest_bit(bits);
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
    gpu::zero_fill(nodes);
    if (is_wide || count < tile) {
      const join_ragged<T, Op> join{op, count, unpaired};
      Reduction::template load<partial_batch>(group, unaligned_at, join, nodes);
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

  template <class Group, class Reduction>
  IMPEL_KERNEL_CODE void reduce_short_tile(const Group& group, Reduction& reduction, index number) const {
    const index first = number * threads;
    const join_ragged<T, Op> join{op, gpu::tile_count(n, first, threads), unpaired};
    slot<T> nodes[1];
    gpu::zero_fill(nodes);
    Reduction::load(group, [&](int p) { return shifted<Source>{source, first + p}; }, join, nodes);
    reduction.combine(group, join, nodes);
    if (group.rank() == 0 && join.count == threads) totals[number].put(nodes[0].value);
  }

  /// Climbs while this block is the last of its group, and returns whether it reached the top.
  template <class Group>
  IMPEL_KERNEL_CODE bool reduce_totals(const Group& group, storage<Group::width>& shared, index position,
                                       int per_block) const {
    slot<T>* level = unpaired + tile_bits;
    const index tiles = ((n - 1) >> tile_bits) + 1;
    index members = tiles;
    index below = 0;  // the members of all lower levels
    IMPEL_NO_UNROLL
    for (index full = n >> tile_bits; full > 0; full /= total_tile, level += detail::log2_of(total_tile)) {
      const index first = position / total_tile * total_tile;
      slot<T>* const own = totals + below + first;
      std::uint64_t* const arrived = arrivals + (below + members + position / total_tile - tiles);
      const int blocks = detail::divide_up(gpu::tile_count(members, first, total_tile), per_block);
      if (!gpu::is_last_block(group, arrived, blocks, shared.is_last)) return false;
      per_block = 1;
      const join_ragged<T, Op> join{op, gpu::tile_count(full, first, total_tile), level};
      slot<T> nodes[1];
      gpu::zero_fill(nodes);
      shared.totals.load(group, [&](int p) { return span<T>{__builtin_addressof(own[p].value)}; }, join, nodes);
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
  const auto result = call.template polled_sink<T>(destination);
  using kernel = reduce_kernel<Source, T, Op, std::decay_t<decltype(result)>>;
  const bool is_short = kernel::has_short_tiles && n <= kernel::most_short_tiles * kernel::threads;
  const int tile = is_short ? kernel::threads : kernel::tile;
  const index tiles = detail::divide_up<index>(n, tile);
  const index groups = tiles / (kernel::total_tile - 1) + 8;  // at most, over all levels
  slot<T>* totals = nullptr;
  slot<T>* unpaired = nullptr;
  call.take_scratch([&](arena& memory) {
    totals = memory.take<slot<T>>(tiles + groups);
    unpaired = memory.take<slot<T>>(64);
  });
  std::uint64_t* arrivals = tiles > 1 ? call.take_grid_state(groups).counters : nullptr;
  const bool aligned = gpu::has_aligned_runs<kernel::run>(source);
  const index blocks = index{16} * call.multiprocessors();  // enough to share out evenly
  const int most_per_block = is_short ? 1 : kernel::most_tiles_per_block;
  const int per_block = detail::floor_power_of_two(static_cast<int>(detail::clamp(tiles / blocks, 1, most_per_block)));
  call.launch(detail::divide_up<index>(tiles, per_block), kernel{n, detail::log2_of(tile), per_block, aligned, source,
                                                                 init, op, result, totals, unpaired, arrivals});
  return call.template finish<T>(result);
}

IMPEL_TUNED_NAMESPACE_END
