// reduce_runs is reduce-by-key. For each run of equal keys it writes the first key, and the reduction of the values.
//
// It is a segmented scan that also counts the heads, which are the first elements of the runs, in a single pass with
// decoupled look-back (block/look_back.hpp). The exclusive prefix at a head gives both the total of the previous run
// and its output position. Totals are collected in shared memory, so that the stores to the output coalesce.
#pragma once

#include "../block/look_back.hpp"
#include "../block/run_carry.hpp"
#include "../runtime/results.hpp"
#include "deliver.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class T, class Keys, class Values, class Equal, class Op, class KeySink, class ValueSink, class Result>
struct reduce_runs_kernel {
  static constexpr bool is_staged = sizeof(T) <= max_staged_bytes;
  static constexpr int threads = tuning::reduce_runs::threads;
  static constexpr int resident_blocks = tuning::reduce_runs::resident_blocks(sizeof(T));
  static constexpr int items = tuning::reduce_runs::items(sizeof(T));
  static constexpr int tile = threads * items;
  using stage = std::conditional_t<is_staged, padded_tile<T, threads, items>, no_storage>;

  template <int Width>
  struct storage {
    stage staged;
    unsigned_of<Width / 8> head_bits[tile / Width];
    std::uint16_t head_positions[tile];
    block_prefix<run_carry<T>, threads, Width> prefix;
    index heads_before;
    int heads;
    std::uint32_t tile_number;
  };

  index n;
  segment_heads<Keys, Equal> is_head;
  Values values;
  combine_carries<Op> combine;
  KeySink key_sink;
  ValueSink value_sink;
  Result result;
  look_back<run_carry<T>> tiles;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    // Load the tile's head flags and values.
    const index number = tiles.take_tile(group, shared.tile_number);
    const index first = number * tile;
    const int count = gpu::tile_count(n, first, tile);
    const int own_first = group.rank() * items;
    const int own_count = detail::clamp(count - own_first, 0, items);
    const auto own = load(group, shared, first, count);
    const unsigned heads = own_count > 0 ? own_heads<Group::width>(shared, own_first) : 0;

    // Reduce this thread's items, scan over the block, and look back for the prefix of the tile.
    slot<run_carry<T>> node;
    gpu::zero_fill(node);
    if (own_count == items) {
      const auto ignore = [](int /*k*/, const T& /*total*/) {};
      node.put(run_carry<T>{reduce_items(own, 1, items, heads, T(own(0)), ignore), Group::popcount(heads)});
    }
    maybe<run_carry<T>> prefix = shared.prefix(group, node, count / items, combine, [&](slot<run_carry<T>>& sum) {
      maybe<run_carry<T>> tile_prefix = tiles.exclusive_prefix(group, number, sum, {}, combine);
      if (group.lane() == 0) shared.heads_before = tile_prefix ? (*tile_prefix).heads : 0;
      return tile_prefix;
    });
    if (tiles.current_launch() == launch_kind::publish) return;

    // Scan the items. Each head records its position, and replaces its value with the total of the previous run.
    const index heads_before = shared.heads_before;
    const bool ends_tile = own_count > 0 && own_first + own_count == count;
    if (heads != 0 || ends_tile) {
      int head = prefix ? static_cast<int>((*prefix).heads - heads_before) : 1;
      if (!prefix) shared.head_positions[0] = 0;
      T last = reduce_items(own, prefix ? 0 : 1, own_count, heads, prefix ? (*prefix).value : T(own(0)),
                            [&](int k, T& total) {
                              if constexpr (is_staged) {
                                own(k, total);
                              } else {
                                value_sink(heads_before + head - 1, total);
                              }
                              shared.head_positions[head++] = static_cast<std::uint16_t>(own_first + k);
                            });
      if (ends_tile) shared.heads = head;
      if (ends_tile && tiles.is_last(number)) {
        value_sink(heads_before + head - 1, last);
        result(0, heads_before + head);
      }
    }
    group.sync();

    // Write each head's key, and the total of the run that ends before it.
    for (int head = group.rank(); head < shared.heads; head += threads) {
      const int position = shared.head_positions[head];
      const index run = heads_before + head;
      key_sink(run, is_head.keys(first + position));
      if constexpr (is_staged) {
        if (run > 0) value_sink(run - 1, shared.staged.get(position / items, position % items));
      }
    }
  }

 private:
  /// Loads the head flags into shared memory, and the values too if they are staged. Returns this thread's values.
  template <class Group, class Storage>
  IMPEL_KERNEL_CODE auto load(const Group& group, Storage& shared, index first, int count) const {
    const index own = first + group.rank();
    unsigned heads = 0;
    if (count == tile) {
      IMPEL_UNROLL
      for (int k = 0; k < items; ++k) heads |= (is_head(own + k * threads) ? 1U : 0U) << k;
    } else {
      for (int k = 0; k * threads + group.rank() < count; ++k) heads |= (is_head(own + k * threads) ? 1U : 0U) << k;
    }
    if constexpr (is_staged) {
      const striped_view<items, stage> striped{shared.staged};
      gpu::copy_tile<T, threads, items>(group, count, shifted<Values>{values, first}, striped);
    }
    IMPEL_UNROLL
    for (int k = 0; k < items; ++k) {
      const auto lanes = static_cast<unsigned_of<Group::width / 8>>(group.ballot((heads >> k & 1) != 0));
      if (group.lane() == 0) shared.head_bits[k * (threads / Group::width) + group.warp()] = lanes;
    }
    group.sync();
    if constexpr (is_staged) {
      return blocked_view<stage>{shared.staged, group.rank()};
    } else {
      return shifted<Values>{values, first + group.rank() * items};
    }
  }

  /// Bit k of the result says whether this thread's item k is a head.
  template <int Width>
  static IMPEL_KERNEL_CODE unsigned own_heads(const storage<Width>& shared, int own_first) {
    unsigned heads = 0;
    IMPEL_UNROLL
    for (int k = 0; k < items; k += Width) {
      heads |= static_cast<unsigned>(shared.head_bits[(own_first + k) / Width] >> (own_first + k) % Width) << k;
    }
    return heads & (~0U >> (32 - items));
  }

  /// Adds items [from, to) to `total`. At each head it calls end_run(k, total), and starts a new total.
  template <class Own, class EndRun>
  IMPEL_KERNEL_CODE T reduce_items(const Own& own, int from, int to, unsigned heads, T total,
                                   const EndRun& end_run) const {
    const auto step = [&](int k) {
      T item = own(k);
      if ((heads >> k & 1) != 0) {
        end_run(k, total);
        total = item;
      } else {
        total = combine.op(total, item);
      }
    };
    if constexpr (is_staged) {
      IMPEL_UNROLL
      for (int k = 0; k < items; ++k) {
        if (k >= from && k < to) step(k);
      }
    } else {
      IMPEL_NO_UNROLL
      for (int k = from; k < to; ++k) step(k);
    }
    return total;
  }
};

template <class T, class Vendor, class Keys, class Values, class Equal, class Op, class KeySink, class ValueSink,
          class Destination>
auto reduce_runs(call<Vendor>& call, index n, const Keys& keys, const Values& values, const Equal& equal, const Op& op,
                 const KeySink& key_sink, const ValueSink& value_sink, const Destination& destination) {
  if (n == 0) return gpu::deliver_from_host(call, destination, n);
  const auto result = gpu::result_sink<index>(call, destination);
  using kernel = reduce_runs_kernel<T, Keys, Values, Equal, Op, KeySink, ValueSink, std::decay_t<decltype(result)>>;
  const look_back<run_carry<T>> tiles(call, detail::divide_up<index>(n, kernel::tile));
  kernel reduce{n, {keys, equal}, values, {op}, key_sink, value_sink, result, tiles};
  reduce.tiles.launch(call, reduce, reduce.combine);
  return gpu::finish_with_result<index>(call, destination);
}

IMPEL_TUNED_NAMESPACE_END
