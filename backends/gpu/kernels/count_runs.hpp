// reduce_runs where every value is the same integer: a run's total follows from the distance between two heads.
#pragma once

#include "../block/look_back.hpp"
#include "../block/open_run.hpp"
#include "map.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class T, class Values, class Op>
inline constexpr bool is_counting_v =
    std::is_same_v<Values, repeated<T>> && std::is_same_v<Op, known::plus> && std::is_integral_v<T> && sizeof(T) <= 8;

template <class T, class Keys, class Equal, class KeySink, class ValueSink, class Result>
struct count_runs_kernel {
  static constexpr int threads = 256;
  static constexpr int resident_blocks = sizeof(value_t<Keys>) <= 8 ? 6 : 1;              // H200
  static constexpr int rows = detail::clamp<int>(96 / sizeof(value_t<Keys>), 1, 96 / 4);  // H200
  static constexpr int tile = threads * rows;

  template <int Width>
  struct storage {
    int heads_of_warp[threads / Width];
    std::uint16_t head_positions[tile];
    open_run<index> before;
    std::uint32_t ticket;
  };

  index n;
  segment_heads<Keys, Equal> is_head;
  T weight;
  KeySink key_sink;
  ValueSink value_sink;
  Result result;
  look_back<open_run<index>> tiles;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    const index number = tiles.take_tile(group, shared.ticket);
    const index first = number * tile;
    const int count = gpu::tile_count(n, first, tile);
    const int heads = list_heads(group, shared, first, count);

    if (group.warp() == 0) {
      const open_run<index> own{count - (heads > 0 ? shared.head_positions[heads - 1] : 0), heads};
      slot<open_run<index>> total;
      total.put(own);
      const join_runs<known::plus> join{};
      maybe<open_run<index>> before = tiles.exchange(group, number, total, open_run<index>{0, 0}, join);
      if (before && group.lane() == 0) {
        shared.before = *before;
        if (tiles.is_last(number)) close_last_run(join(*before, own));
      }
    }
    if (tiles.current_phase() == phase::publish) return;
    group.sync();

    const open_run<index> before = shared.before;
    for (int head = group.rank(); head < heads; head += threads) {
      const int position = shared.head_positions[head];
      const index previous = head > 0 ? shared.head_positions[head - 1] : -before.value;
      const index run = before.heads + head;
      key_sink(run, is_head.keys(first + position));
      if (run > 0) write_total(run - 1, position - previous);
    }
  }

 private:
  /// Fills head_positions, in order, and returns how many there are.
  template <class Group, class Storage>
  IMPEL_KERNEL_CODE int list_heads(const Group& group, Storage& shared, index first, int count) const {
    constexpr int width = Group::width;
    const int own = group.warp() * width * rows + group.lane();
    unsigned heads = 0;
    if (count == tile) {
      IMPEL_UNROLL
      for (int row = 0; row < rows; ++row) heads |= (is_head(first + own + row * width) ? 1U : 0U) << row;
    } else {
      IMPEL_UNROLL
      for (int row = 0; row < rows; ++row) {  // past the end, a load that needs no branch
        const int position = own + row * width;
        heads |= (is_head(first + detail::min(position, count - 1)) && position < count ? 1U : 0U) << row;
      }
    }
    const auto in_warp = static_cast<int>(group.warp_sum(static_cast<std::uint32_t>(Group::popcount(heads))));
    if (group.lane() == 0) shared.heads_of_warp[group.warp()] = in_warp;
    group.sync();

    int in_tile = 0;
    int before_row = 0;
    IMPEL_UNROLL
    for (int warp = 0; warp < threads / width; ++warp) {
      if (warp == group.warp()) before_row = in_tile;
      in_tile += shared.heads_of_warp[warp];
    }
    if (in_warp > 0) {
      IMPEL_UNROLL
      for (int row = 0; row < rows; ++row) {
        const bool is_own = (heads >> row & 1) != 0;
        const auto lanes = group.ballot(is_own);
        const int place = before_row + Group::popcount(lanes & group.lanes_below());
        if (is_own) shared.head_positions[place] = static_cast<std::uint16_t>(own + row * width);
        before_row += Group::popcount(lanes);
      }
    }
    group.sync();
    return in_tile;
  }

  IMPEL_KERNEL_CODE void close_last_run(open_run<index> all) const {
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
  const auto result = call.template result_sink<index>(destination);
  using kernel = count_runs_kernel<T, Keys, Equal, KeySink, ValueSink, std::decay_t<decltype(result)>>;
  const look_back<open_run<index>> tiles(call, detail::divide_up<index>(n, kernel::tile));
  kernel count{n, {keys, equal}, weight, key_sink, value_sink, result, tiles};
  count.tiles.launch(call, count, join_runs<known::plus>{});
  return call.template finish<index>(destination);
}

IMPEL_TUNED_NAMESPACE_END
