// reduce combines a range into one value, in a single launch.
//
// Each block reduces a few tiles and stores their aggregates. Those aggregates form the tiles of the next level, and
// the last block to finish its part of such a tile reduces it, as in CUDA's threadFenceReduction sample. This repeats
// until one block is left. A very long range runs in batches, which reuse the memory for the lowest level.
//
// The operator is applied in the order of base/tree_order.hpp. There the result combines one node, the reduction of an
// aligned power-of-two range, for each set bit of n. Those are exactly the nodes that have no right sibling, so a
// thread that holds one stores it in `unpaired`, and the last block combines them.
//
// Sums of integers and most extrema need not follow that order, and use reduce_unordered.hpp and extremum.hpp instead.
#pragma once

#include "../../base/function.hpp"
#include "../../base/tree_order.hpp"
#include "../block/last_block.hpp"
#include "../block/tile_reduction.hpp"
#include "../runtime/results.hpp"
#include "deliver.hpp"
#include "extremum.hpp"
#include "reduce_unordered.hpp"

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

/// Whether an operator is a user's, or calls a user's comparator.
template <class Op>
inline constexpr bool is_user_operator_v = false;
template <class Result, class F>
inline constexpr bool is_user_operator_v<device_function<Result, F>> = true;
template <template <class> class Adaptor, class Op>
inline constexpr bool is_user_operator_v<Adaptor<Op>> = is_user_operator_v<Op>;

template <class Source, class T, class Op, class Result>
struct reduce_kernel {
  using table = tuning::reduce;
  static constexpr int bytes = sizeof(T);
  static constexpr int source_bytes = arrays_of<Source>::bytes;
  static constexpr bool is_wide = bytes > table::max_unrolled_bytes;
  static constexpr bool calls_functor = calls_functor_v<Source>;

  static constexpr int threads = table::threads(bytes);
  static constexpr int resident_blocks =
      calls_functor ? table::resident_blocks_with_functor(bytes) : table::resident_blocks(bytes);
  static constexpr int vector = table::vector(bytes, source_bytes, vector_length_v<Source>);
  static constexpr int most_stripes = table::stripes(bytes, source_bytes, vector);
  static constexpr int stripes =
      calls_functor ? detail::min(most_stripes, table::stripes_with_functor(vector)) : most_stripes;
  static constexpr int tile = threads * stripes * vector;
  /// A short tile has one element for each thread, which spreads a short range with a slow functor over the device.
  static constexpr bool has_short_tiles = (calls_functor || is_user_operator_v<Op>) && !is_wide;
  static constexpr int partial_tile_batch =
      detail::floor_power_of_two(detail::clamp(table::partial_tile_bytes / (vector * bytes), 1, stripes));
  static constexpr int aggregate_items = table::aggregate_items(bytes);
  static constexpr int aggregate_tile = threads * aggregate_items;
  static constexpr int max_tiles_per_block = table::max_tiles_per_block(bytes);
  static_assert(!is_wide || max_tiles_per_block == 1, "reduce_tiles has no loop for wide values");
  /// The tiles of one batch. No tile of aggregates spans two batches.
  static constexpr int batch = detail::max(detail::floor_power_of_two(tuning::max_table_bytes / bytes), aggregate_tile);

  template <int Width>
  struct storage {
    tile_reduction<T, threads, stripes, vector, Width> elements;
    std::conditional_t<has_short_tiles, tile_reduction<T, threads, 1, 1, Width>, no_storage> short_tile;
    tile_reduction<T, threads, 1, aggregate_items, Width> aggregates;
    bool is_last;
  };

  index n;
  int log_tile;         // The logarithm of the size of this launch's tiles, which may be short ones.
  int tiles_per_block;  // A power of two.
  bool aligned;
  Source source;
  maybe<T> init;
  Op op;
  Result result;
  slot<T>* tile_aggregates = nullptr;   // One for each tile of a batch.
  slot<T>* upper_aggregates = nullptr;  // One for each tile of aggregates, level by level.
  std::uint64_t* arrivals = nullptr;    // A counter of finished blocks for each of those.
  slot<T>* unpaired = nullptr;          // One for each bit of n.
  index batch_first = 0;                // The first tile of this launch.

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    // Reduce this block's tiles.
    const int own_tiles = max_tiles_per_block > 1 ? tiles_per_block : 1;
    const index first_tile = batch_first + group.block() * own_tiles;
    if (!has_short_tiles || 1 << log_tile == tile) {
      reduce_tiles(group, shared.elements, first_tile, first_tile + own_tiles);
    } else if constexpr (has_short_tiles) {
      reduce_short_tile(group, shared.short_tile, first_tile);
    }

    // Reduce the aggregates. Only the last block of the grid gets past this.
    if (!reduce_aggregates(group, shared, first_tile, own_tiles) || group.rank() != 0) return;

    // Combine the initial value and the unpaired nodes, the largest first.
    maybe<T> total = init;
    IMPEL_NO_UNROLL
    for (auto bits = static_cast<std::uint64_t>(n); bits != 0;) {
      const int level = Group::highest_bit(bits);
      total.append(op, unpaired[level].value);
      bits ^= std::uint64_t{1} << level;
    }
    gpu::deliver_total<Source, Op>(group, result, *total);
  }

 private:
  /// Reduces the tiles [number, end). A partial one comes after the loop, which would keep its offsets in registers.
  template <class Group, class Reduction>
  IMPEL_KERNEL_CODE void reduce_tiles(const Group& group, Reduction& reduction, index number, index end) const {
    if constexpr (!is_wide) {
      IMPEL_NO_UNROLL
      for (; number < end && (number + 1) * tile <= n; ++number) {
        reduce_full_tile(group, reduction, number);
        group.sync();
      }
    }
    if (number < end && number * tile < n) reduce_partial_tile(group, reduction, number);
  }

  template <class Group, class Reduction>
  IMPEL_KERNEL_CODE void reduce_full_tile(const Group& group, Reduction& reduction, index number) const {
    const index first = number * tile;
    const full_tree<Op> tree{op};
    slot<T> nodes[stripes];
    gpu::zero_fill(nodes);
    if (aligned) {
      Reduction::load(group, [&](int p) { return detail::aligned_from<vector>(source, first + p); }, tree, nodes);
    } else {
      Reduction::load(group, [&](int p) { return shifted<Source>{source, first + p}; }, tree, nodes);
    }
    reduction.combine(group, tree, nodes);
    if (group.rank() == 0) tile_aggregates[number & (batch - 1)].put(nodes[0].value);
  }

  /// Wide values take this path for full tiles too, which halves their code.
  template <class Group, class Reduction>
  IMPEL_KERNEL_CODE void reduce_partial_tile(const Group& group, Reduction& reduction, index number) const {
    const index first = number * tile;
    const partial_tree<T, Op> tree{op, gpu::tile_count(n, first, tile), unpaired};
    slot<T> nodes[stripes];
    gpu::zero_fill(nodes);
    if (is_wide && source_bytes > 0 && aligned) {
      if constexpr (is_wide)
        Reduction::load(group, [&](int p) { return detail::aligned_from<vector>(source, first + p); }, tree, nodes);
    } else {
      Reduction::template load<partial_tile_batch>(
          group, [&](int p) { return shifted<Source>{source, first + p}; }, tree, nodes);
    }
    reduction.combine(group, tree, nodes);
    if (group.rank() == 0 && tree.count == tile) tile_aggregates[number & (batch - 1)].put(nodes[0].value);
  }

  template <class Group, class Reduction>
  IMPEL_KERNEL_CODE void reduce_short_tile(const Group& group, Reduction& reduction, index number) const {
    const index first = number * threads;
    const partial_tree<T, Op> tree{op, gpu::tile_count(n, first, threads), unpaired};
    slot<T> nodes[1];
    gpu::zero_fill(nodes);
    Reduction::load(group, [&](int p) { return shifted<Source>{source, first + p}; }, tree, nodes);
    reduction.combine(group, tree, nodes);
    if (group.rank() == 0 && tree.count == threads) tile_aggregates[number & (batch - 1)].put(nodes[0].value);
  }

  /// Goes up one level each time that this block is the last to contribute to a tile of aggregates. Returns whether it
  /// reached the top. `position` is the block's place on the current level, where a block contributes `per_block`.
  template <class Group>
  IMPEL_KERNEL_CODE bool reduce_aggregates(const Group& group, storage<Group::width>& shared, index position,
                                           int per_block) const {
    slot<T>* level_unpaired = unpaired + log_tile;
    const index tiles = ((n - 1) >> log_tile) + 1;
    slot<T>* own = tile_aggregates + (position & (batch - aggregate_tile));
    index parents = 0;         // Where the next level starts in upper_aggregates.
    index level_size = tiles;  // This includes a last, partial tile, which has no aggregate. `full` does not.
    IMPEL_NO_UNROLL
    for (index full = n >> log_tile; full > 0; full /= aggregate_tile) {
      // Count this block as finished. Only the last one of a tile of aggregates goes on.
      const index first = position / aggregate_tile * aggregate_tile;
      const index parent = parents + position / aggregate_tile;
      const int blocks = detail::divide_up(gpu::tile_count(level_size, first, aggregate_tile), per_block);
      if (!gpu::is_last_block(group, arrivals + parent, blocks, shared.is_last)) return false;

      // Reduce that tile. A full one gives an aggregate of the next level, and a partial one gives unpaired nodes.
      const partial_tree<T, Op> tree{op, gpu::tile_count(full, first, aggregate_tile), level_unpaired};
      slot<T> nodes[1];
      gpu::zero_fill(nodes);
      shared.aggregates.load(group, [&](int p) { return span<T>{__builtin_addressof(own[p].value)}; }, tree, nodes);
      shared.aggregates.combine(group, tree, nodes);
      if (group.rank() == 0 && tree.count == aggregate_tile) upper_aggregates[parent].put(nodes[0].value);

      // Go up one level.
      per_block = 1;
      position /= aggregate_tile;
      own = upper_aggregates + parents + position / aggregate_tile * aggregate_tile;
      level_size = detail::divide_up<index>(level_size, aggregate_tile);
      parents += level_size;
      level_unpaired += detail::log2_of(aggregate_tile);
    }
    group.sync();
    return true;
  }
};

template <class Vendor, class Source, class T, class Op, class Destination>
auto reduce_in_order(call<Vendor>& call, index n, const Source& source, const maybe<T>& init, const Op& op,
                     const Destination& destination) {
  const auto result = gpu::polled_sink<T>(call, destination);
  using kernel = reduce_kernel<Source, T, Op, std::decay_t<decltype(result)>>;
  const bool is_short = kernel::has_short_tiles && n <= tuning::reduce::max_short_tiles(sizeof(T)) * kernel::threads;
  const int tile = is_short ? kernel::threads : kernel::tile;
  const index tiles = detail::divide_up<index>(n, tile);
  const index upper_tiles = tiles / (kernel::aggregate_tile - 1) + 8;  // This bounds the sum over all upper levels.

  const bool aligned = gpu::is_vector_aligned<kernel::vector>(source);
  const index blocks = index{tuning::reduce::min_blocks_per_multiprocessor} * call.multiprocessors();
  const int most_per_block = is_short ? 1 : kernel::max_tiles_per_block;
  const int per_block = detail::floor_power_of_two(static_cast<int>(detail::clamp(tiles / blocks, 1, most_per_block)));
  kernel reduction{n, detail::log2_of(tile), per_block, aligned, source, init, op, result};

  call.take_scratch([&](arena& memory) {
    reduction.tile_aggregates = memory.take<slot<T>>(detail::min<index>(tiles, kernel::batch));
    reduction.upper_aggregates = memory.take<slot<T>>(upper_tiles);
    reduction.unpaired = memory.take<slot<T>>(64);
  });
  if (tiles > 1) reduction.arrivals = call.take_stream_grid_state(upper_tiles).counters;
  for (; reduction.batch_first < tiles; reduction.batch_first += kernel::batch) {
    const index in_batch = detail::min<index>(tiles - reduction.batch_first, kernel::batch);
    call.launch(detail::divide_up<index>(in_batch, per_block), reduction);
  }
  return gpu::finish_with_result<T>(call, result);
}

template <class Vendor, class Source, class T, class Op, class Destination>
auto reduce(call<Vendor>& call, index n, const Source& source, const maybe<T>& init, [[maybe_unused]] const Op& op,
            const Destination& destination) {
  if (init && n == 0) return gpu::deliver_from_host(call, destination, *init);
  if constexpr (reduces_unordered_v<Op, T>) {
    return gpu::reduce_unordered<Op>(call, n, source, init, destination);
  } else if constexpr (gpu::has_extremum_kernel<T, Source, Op>()) {
    return gpu::extremum<T>(call, n, source, op, destination);
  } else {
    return gpu::reduce_in_order(call, n, source, init, op, destination);
  }
}

IMPEL_TUNED_NAMESPACE_END
