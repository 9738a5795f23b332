// reduce_runs: a segmented scan that also counts heads. A run's total is known at the next head, which writes it.
#pragma once

#include "../block/open_run.hpp"
#include "map.hpp"
#include "scan.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class T, class Keys, class Values, class Equal, class Op, class KeySink, class ValueSink, class Result>
struct reduce_runs_kernel {
  static constexpr bool is_staged = sizeof(T) <= widest_staged_value;
  static constexpr int threads = 256;
  static constexpr int resident_blocks = sizeof(T) <= 4 ? 5 : (is_staged ? 4 : 1);  // H100
  static constexpr int items = detail::min(scan_items_v<T>, is_staged ? 16 : 32);   // H100
  static constexpr int tile = threads * items;
  using stage = std::conditional_t<is_staged, padded_tile<T, threads, items>, no_storage>;

  template <int Width>
  struct storage {
    stage staged;
    unsigned_of<Width / 8> head_bits[tile / Width];
    std::uint16_t head_positions[tile];
    block_prefix<open_run<T>, threads, Width> prefix;
    index heads_before;
    int heads;
    std::uint32_t ticket;
  };

  index n;
  segment_heads<Keys, Equal> is_head;
  Values values;
  join_runs<Op> join;
  KeySink key_sink;
  ValueSink value_sink;
  Result result;
  look_back<open_run<T>> tiles;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    const index number = tiles.take_tile(group, shared.ticket);
    const index first = number * tile;
    const int count = gpu::tile_count(n, first, tile);
    const int own_first = group.rank() * items;
    const int own_count = detail::clamp(count - own_first, 0, items);
    const auto own = load(group, shared, first, count);
    const unsigned heads = own_count > 0 ? own_heads<Group::width>(shared, own_first) : 0;

    slot<open_run<T>> node;
    gpu::zero_fill(node);
    if (own_count == items) {
      const auto ignore = [](int /*k*/, const T& /*total*/) {};
      node.put(open_run<T>{walk(own, 1, items, heads, T(own(0)), ignore), Group::popcount(heads)});
    }
    maybe<open_run<T>> prefix = shared.prefix(group, node, count / items, join, [&](slot<open_run<T>>& total) {
      maybe<open_run<T>> before = tiles.exchange(group, number, total, {}, join);
      if (group.lane() == 0) shared.heads_before = before ? (*before).heads : 0;
      return before;
    });
    if (tiles.current_phase() == phase::publish) return;

    // Each head notes its position, and leaves the total of the run before it in place of its own value.
    const index heads_before = shared.heads_before;
    const bool ends_tile = own_count > 0 && own_first + own_count == count;
    if (heads != 0 || ends_tile) {
      int head = prefix ? static_cast<int>((*prefix).heads - heads_before) : 1;
      if (!prefix) shared.head_positions[0] = 0;
      T last = walk(own, prefix ? 0 : 1, own_count, heads, prefix ? (*prefix).value : T(own(0)), [&](int k, T& total) {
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
  /// Brings the head flags, and the values if they fit, on chip. Returns the view of this thread's values.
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
      return own_view<stage>{shared.staged, group.rank()};
    } else {
      return shifted<Values>{values, first + group.rank() * items};
    }
  }

  template <int Width>
  static IMPEL_KERNEL_CODE unsigned own_heads(const storage<Width>& shared, int own_first) {
    unsigned heads = 0;
    IMPEL_UNROLL
    for (int k = 0; k < items; k += Width) {
      heads |= static_cast<unsigned>(shared.head_bits[(own_first + k) / Width] >> (own_first + k) % Width) << k;
    }
    return heads & (~0U >> (32 - items));
  }

  /// Folds items [from, to) into `total`. At each head it calls close(k, total) and starts afresh.
  template <class Own, class Close>
  IMPEL_KERNEL_CODE T walk(const Own& own, int from, int to, unsigned heads, T total, const Close& close) const {
    const auto step = [&](int k) {
      T item = own(k);
      if ((heads >> k & 1) != 0) {
        close(k, total);
        total = item;
      } else {
        total = join.op(total, item);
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
  const auto result = call.template result_sink<index>(destination);
  using kernel = reduce_runs_kernel<T, Keys, Values, Equal, Op, KeySink, ValueSink, std::decay_t<decltype(result)>>;
  const look_back<open_run<T>> tiles(call, detail::divide_up<index>(n, kernel::tile));
  kernel reduce{n, {keys, equal}, values, {op}, key_sink, value_sink, result, tiles};
  reduce.tiles.launch(call, reduce, reduce.join);
  return call.template finish<index>(destination);
}

IMPEL_TUNED_NAMESPACE_END
