// Run-length encoding: reduce_runs for the case that every value is the same integer and the operator is plus.
//
// A run is a sequence of equal keys, and its first element is its head. A run's total follows from the distance between
// two heads, so no values are loaded. A tile lists its heads, and learns by decoupled look-back (block/look_back.hpp)
// how many heads came before it, and how far back the last of them is.
#pragma once

#include "../block/look_back.hpp"
#include "../block/run_carry.hpp"
#include "../runtime/results.hpp"
#include "deliver.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class T, class Values, class Op>
inline constexpr bool is_counting_v =
    std::is_same_v<Values, repeated<T>> && std::is_same_v<Op, known::plus> && std::is_integral_v<T> && sizeof(T) <= 8;

template <class T, class Keys, class Equal, class KeySink, class ValueSink, class Result>
struct count_runs_kernel {
  static constexpr int threads = tuning::count_runs::threads;
  static constexpr int resident_blocks = tuning::count_runs::resident_blocks(sizeof(value_t<Keys>));
  static constexpr int items = tuning::count_runs::items(sizeof(value_t<Keys>));
  static constexpr int tile = threads * items;

  template <int Width>
  struct storage {
    int heads_of_warp[threads / Width];
    std::uint16_t head_positions[tile];
    run_carry<index> prefix;
    std::uint32_t tile_number;
  };

  index n;
  segment_heads<Keys, Equal> is_head;
  T weight;
  KeySink key_sink;
  ValueSink value_sink;
  Result result;
  look_back<run_carry<index>> tiles;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    // List the tile's heads.
    const index number = tiles.take_tile(group, shared.tile_number);
    const index first = number * tile;
    const int count = gpu::tile_count(n, first, tile);
    const int heads = list_heads(group, shared, first, count);

    // Look back. The last tile also writes the total of the last run, and the number of runs.
    if (group.warp() == 0) {
      const run_carry<index> own{count - (heads > 0 ? shared.head_positions[heads - 1] : 0), heads};
      slot<run_carry<index>> aggregate;
      aggregate.put(own);
      const combine_carries<known::plus> combine{};
      maybe<run_carry<index>> prefix =
          tiles.exclusive_prefix(group, number, aggregate, run_carry<index>{0, 0}, combine);
      if (prefix && group.lane() == 0) {
        shared.prefix = *prefix;
        if (tiles.is_last(number)) write_last_run(combine(*prefix, own));
      }
    }
    if (tiles.current_launch() == launch_kind::publish) return;
    group.sync();

    // Each head writes its own key, and the total of the run that ends before it.
    const run_carry<index> prefix = shared.prefix;
    for (int head = group.rank(); head < heads; head += threads) {
      const int position = shared.head_positions[head];
      const index previous = head > 0 ? shared.head_positions[head - 1] : -prefix.value;
      const index run = prefix.heads + head;
      key_sink(run, is_head.keys(first + position));
      if (run > 0) write_total(run - 1, position - previous);
    }
  }

 private:
  /// Fills head_positions, in order, and returns how many there are.
  template <class Group, class Storage>
  IMPEL_KERNEL_CODE int list_heads(const Group& group, Storage& shared, index first, int count) const {
    constexpr int width = Group::width;
    // Flag the heads among this thread's items, which are striped within its warp.
    const int own = group.warp() * width * items + group.lane();
    unsigned heads = 0;
    if (count == tile) {
      IMPEL_UNROLL
      for (int k = 0; k < items; ++k) heads |= (is_head(first + own + k * width) ? 1U : 0U) << k;
    } else {
      IMPEL_UNROLL
      for (int k = 0; k < items; ++k) {  // Positions past the end are clamped, which saves a branch.
        const int position = own + k * width;
        heads |= (is_head(first + detail::min(position, count - 1)) && position < count ? 1U : 0U) << k;
      }
    }
    const auto in_warp = static_cast<int>(group.warp_sum(static_cast<std::uint32_t>(Group::popcount(heads))));
    if (group.lane() == 0) shared.heads_of_warp[group.warp()] = in_warp;
    group.sync();

    // Compact their positions, with one ballot for each item.
    int in_tile = 0;
    int heads_before = 0;
    IMPEL_UNROLL
    for (int warp = 0; warp < threads / width; ++warp) {
      if (warp == group.warp()) heads_before = in_tile;
      in_tile += shared.heads_of_warp[warp];
    }
    if (in_warp > 0) {
      IMPEL_UNROLL
      for (int k = 0; k < items; ++k) {
        const bool is_own = (heads >> k & 1) != 0;
        const auto lanes = group.ballot(is_own);
        const int rank = heads_before + Group::popcount(lanes & group.lanes_below());
        if (is_own) shared.head_positions[rank] = static_cast<std::uint16_t>(own + k * width);
        heads_before += Group::popcount(lanes);
      }
    }
    group.sync();
    return in_tile;
  }

  IMPEL_KERNEL_CODE void write_last_run(run_carry<index> all) const {
    write_total(all.heads - 1, all.value);
    result(0, all.heads);
  }

  IMPEL_KERNEL_CODE void write_total(index run, index length) const {
    auto total = static_cast<T>(static_cast<std::uint64_t>(length) * static_cast<std::uint64_t>(weight));
    value_sink(run, total);
  }
};

template <class Vendor, class Keys, class T, class Equal, class KeySink, class ValueSink, class Destination>
auto count_runs(call<Vendor>& call, index n, const Keys& keys, T weight, const Equal& equal, const KeySink& key_sink,
                const ValueSink& value_sink, const Destination& destination) {
  if (n == 0) return gpu::deliver_from_host(call, destination, n);
  const auto result = gpu::result_sink<index>(call, destination);
  using kernel = count_runs_kernel<T, Keys, Equal, KeySink, ValueSink, std::decay_t<decltype(result)>>;
  const look_back<run_carry<index>> tiles(call, detail::divide_up<index>(n, kernel::tile));
  kernel count{n, {keys, equal}, weight, key_sink, value_sink, result, tiles};
  count.tiles.launch(call, count, combine_carries<known::plus>{});
  return gpu::finish_with_result<index>(call, destination);
}

IMPEL_TUNED_NAMESPACE_END
