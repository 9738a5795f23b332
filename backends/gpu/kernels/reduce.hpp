// reduce combines a range into one value, in a single launch.
//
// Each block reduces a few tiles and stores their aggregates. Those aggregates form the tiles of the next level, and
// the last block to finish its part of such a tile reduces it, as in CUDA's threadFenceReduction sample. This repeats
// until one block is left.
//
// The operator is applied in the order of base/tree_order.hpp. There the result combines one node, the reduction of an
// aligned power-of-two range, for each set bit of n. Those are exactly the nodes that have no right sibling, so a
// thread that holds one stores it in `unpaired`, and the last block combines them.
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
  using table = tuning::reduce;
  static constexpr int bytes = sizeof(T);
  static constexpr int source_bytes = arrays_of<Source>::bytes;
  static constexpr bool is_wide = bytes > table::widest_unrolled_value;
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
  static constexpr bool has_short_tiles = calls_functor && !is_wide;
  static constexpr int partial_tile_batch =
      detail::floor_power_of_two(detail::clamp(table::partial_tile_bytes / (vector * bytes), 1, stripes));
  static constexpr int aggregate_items = table::aggregate_items(bytes);
  static constexpr int aggregate_tile = threads * aggregate_items;
  static constexpr int most_tiles_per_block = table::most_tiles_per_block(bytes);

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
  slot<T>* aggregates;      // One for each tile of each level, starting with the lowest level.
  slot<T>* unpaired;        // One for each bit of n.
  std::uint64_t* arrivals;  // A counter of finished blocks for each tile of aggregates.

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    // Reduce this block's tiles.
    const int own_tiles = most_tiles_per_block > 1 ? tiles_per_block : 1;
    const index first_tile = group.block() * own_tiles;
    if (!has_short_tiles || 1 << log_tile == tile) {
      IMPEL_NO_UNROLL
      for (int k = 0; k < own_tiles && (k == 0 || (first_tile + k) * tile < n); ++k) {
        if (k > 0) group.sync();
        reduce_tile(group, shared.elements, first_tile + k);
      }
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
    gpu::deliver(group, result, *total);
  }

 private:
  template <class Group, class Reduction>
  IMPEL_KERNEL_CODE void reduce_tile(const Group& group, Reduction& reduction, index number) const {
    const index first = number * tile;
    const int count = gpu::tile_count(n, first, tile);
    const auto unaligned_at = [&](int p) { return shifted<Source>{source, first + p}; };
    slot<T> nodes[stripes];
    gpu::zero_fill(nodes);
    if (is_wide || count < tile) {
      const partial_tree<T, Op> tree{op, count, unpaired};
      Reduction::template load<partial_tile_batch>(group, unaligned_at, tree, nodes);
      reduction.combine(group, tree, nodes);
    } else if constexpr (!is_wide) {
      const full_tree<Op> tree{op};
      if (aligned) {
        Reduction::load(group, [&](int p) { return detail::aligned_from<vector>(source, first + p); }, tree, nodes);
      } else {
        Reduction::load(group, unaligned_at, tree, nodes);
      }
      reduction.combine(group, tree, nodes);
    }
    if (group.rank() == 0 && count == tile) aggregates[number].put(nodes[0].value);
  }

  template <class Group, class Reduction>
  IMPEL_KERNEL_CODE void reduce_short_tile(const Group& group, Reduction& reduction, index number) const {
    const index first = number * threads;
    const partial_tree<T, Op> tree{op, gpu::tile_count(n, first, threads), unpaired};
    slot<T> nodes[1];
    gpu::zero_fill(nodes);
    Reduction::load(group, [&](int p) { return shifted<Source>{source, first + p}; }, tree, nodes);
    reduction.combine(group, tree, nodes);
    if (group.rank() == 0 && tree.count == threads) aggregates[number].put(nodes[0].value);
  }

  /// Goes up one level each time that this block is the last to contribute to a tile of aggregates. Returns whether it
  /// reached the top. `position` is the block's place on the current level, where a block contributes `per_block`.
  template <class Group>
  IMPEL_KERNEL_CODE bool reduce_aggregates(const Group& group, storage<Group::width>& shared, index position,
                                           int per_block) const {
    slot<T>* level_unpaired = unpaired + log_tile;
    const index tiles = ((n - 1) >> log_tile) + 1;
    index level_first = 0;
    index level_size = tiles;  // This includes a last, partial tile, which has no aggregate. `full` does not.
    IMPEL_NO_UNROLL
    for (index full = n >> log_tile; full > 0; full /= aggregate_tile) {
      const index first = position / aggregate_tile * aggregate_tile;
      slot<T>* const own = aggregates + level_first + first;
      std::uint64_t* const arrived = arrivals + (level_first + level_size + position / aggregate_tile - tiles);
      const int blocks = detail::divide_up(gpu::tile_count(level_size, first, aggregate_tile), per_block);
      if (!gpu::is_last_block(group, arrived, blocks, shared.is_last)) return false;

      const partial_tree<T, Op> tree{op, gpu::tile_count(full, first, aggregate_tile), level_unpaired};
      slot<T> nodes[1];
      gpu::zero_fill(nodes);
      shared.aggregates.load(group, [&](int p) { return span<T>{__builtin_addressof(own[p].value)}; }, tree, nodes);
      shared.aggregates.combine(group, tree, nodes);

      per_block = 1;
      position /= aggregate_tile;
      level_first += level_size;
      level_size = detail::divide_up<index>(level_size, aggregate_tile);
      level_unpaired += detail::log2_of(aggregate_tile);
      if (group.rank() == 0 && tree.count == aggregate_tile) aggregates[level_first + position].put(nodes[0].value);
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
  const bool is_short = kernel::has_short_tiles && n <= tuning::reduce::most_short_tiles(sizeof(T)) * kernel::threads;
  const int tile = is_short ? kernel::threads : kernel::tile;
  const index tiles = detail::divide_up<index>(n, tile);
  const index upper_tiles = tiles / (kernel::aggregate_tile - 1) + 8;  // This bounds the sum over all upper levels.

  slot<T>* aggregates = nullptr;
  slot<T>* unpaired = nullptr;
  call.take_scratch([&](arena& memory) {
    aggregates = memory.take<slot<T>>(tiles + upper_tiles);
    unpaired = memory.take<slot<T>>(64);
  });
  std::uint64_t* arrivals = tiles > 1 ? call.take_grid_state(upper_tiles).counters : nullptr;

  const bool aligned = gpu::is_vector_aligned<kernel::vector>(source);
  const index blocks = index{tuning::reduce::least_blocks_per_multiprocessor} * call.multiprocessors();
  const int most_per_block = is_short ? 1 : kernel::most_tiles_per_block;
  const int per_block = detail::floor_power_of_two(static_cast<int>(detail::clamp(tiles / blocks, 1, most_per_block)));
  call.launch(detail::divide_up<index>(tiles, per_block), kernel{n, detail::log2_of(tile), per_block, aligned, source,
                                                                 init, op, result, aggregates, unpaired, arrivals});
  return call.template finish<T>(result);
}

IMPEL_TUNED_NAMESPACE_END
