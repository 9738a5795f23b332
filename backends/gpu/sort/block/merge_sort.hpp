// A block's stable merge sort of one tile in shared memory.
//
// Each thread sorts a few keys in registers. Runs are then merged pairwise, and each thread finds its part of a merge
// by merge path (Green, McColl and Bader, "GPU merge path", 2012). A key carries its 16-bit position in the input tile,
// so that its value moves only once, at the end.
#pragma once

#include "../../../base/trusted_order.hpp"
#include "../../block/merge_tile.hpp"
#include "../key_value.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class Keys, class Values, class Compare,
          int Threads = tuning::block_merge_sort::threads(exchange_bytes_v<Keys, Values>),
          int MostItems = tuning::block_merge_sort::max_items(element_bytes_v<Keys>, element_bytes_v<Values>)>
class block_merge_sort {
  using key = value_t<Keys>;
  using view = key_value_view<Keys, Values>;
  static constexpr bool has_values = !is_discard_v<Values>;

 public:
  static constexpr int threads = Threads;
  static constexpr int resident_blocks = tuning::block_merge_sort::resident_blocks(threads);
  static constexpr int items = odd_items(threads, exchange_bytes_v<Keys, Values>, tuning::sort_tile_bytes, MostItems);
  static constexpr int tile = threads * items;

  /// Sorts the items [first, first + count) of `from` into the same range of `to`. The two may be the same view, and
  /// `count` is at most `tile`.
  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, const view& from, const view& to, index first, int count,
                                    const Compare& before) {
    if (group.rank() == 0) gpu::prefetch(group, from.values, first, count, first + count);
    gpu::copy_tile<key, threads, items>(group, count, shifted<Keys>{from.keys, first}, shared_keys());
    sort_keys(group, count, before);
    store(group, from.values, to, first, count);
  }

  // ---- The same in three steps, for a caller that loads the keys itself.

  IMPEL_KERNEL_CODE Keys shared_keys() { return exchange_.template as<Keys>(); }

  /// Sorts the first `count` of `shared_keys()`. It starts and ends with a barrier.
  template <class Group>
  IMPEL_KERNEL_CODE void sort_keys(const Group& group, int count, const Compare& before) {
    group.sync();
    const Keys keys = shared_keys();

    // Sort each thread's keys in registers. A partial tile is spread over all threads, with fewer keys for each.
    const int length = detail::divide_up(count, threads) | 1;
    thread_keys own;
    gpu::zero_fill(own.keys);
    own.first = detail::min(group.rank() * length, count);
    own.count = detail::min(length, count - own.first);
    IMPEL_UNROLL
    for (int k = 0; k < items; ++k) {
      if (k < own.count) own.keys[k].put(keys(own.first + k));
      own.positions[k] = own.first + k;
    }
    sort_in_registers(own, length, before);
    own.count = static_cast<int>(Group::opaque(own.count));

    // Merge pairs of runs. In each round, `mergers` adjacent threads merge the runs A and B that they hold.
    bool has_changed = true;  // the thread's registers differ from its part of shared memory
    IMPEL_NO_UNROLL
    for (int mergers = 2; mergers / 2 * length < count; mergers *= 2) {
      if (has_changed) store_to_shared(own, keys);
      sync_mergers(group, mergers);
      own.count = static_cast<int>(Group::opaque(own.count));
      const int a_first = detail::min((group.rank() & -mergers) * length, count);
      const int b_first = detail::min(a_first + mergers / 2 * length, count);
      const int b_last = detail::min(a_first + mergers * length, count);
      has_changed = b_first < b_last && needs_merge(own, keys, b_first, before);
      // This thread consumes the keys [start, stop) of A.
      int start = detail::min(own.first, b_first);
      int stop = detail::min(own.first + own.count, b_first);
      if (has_changed) {
        start =
            a_first + detail::merge_path(shifted<Keys>{keys, a_first}, b_first - a_first, shifted<Keys>{keys, b_first},
                                         b_last - b_first, own.first - a_first, before);
      }
      // The loop repeats only if an inconsistent comparator has made a thread start where its neighbour did not stop.
      forced_first forced = forced_first::neither;
      IMPEL_NO_UNROLL
      while (true) {
        if (has_changed) stop = merge_to_registers(own, keys, start, b_first, b_last, forced, before);
        const int tried = start;
        if (!finish_round(group, mergers, own.count > 0 && own.first > a_first, start, stop)) break;
        if (start == tried) continue;
        has_changed = true;
        forced = gpu::blocked_range(keys, start, b_first, b_first + own.first - start, b_last, before);
      }
    }
    if (has_changed) store_to_shared(own, keys);
    group.sync();
  }

  /// Writes the sorted keys to `to`, and then permutes the values to match through shared memory.
  template <class Group>
  IMPEL_KERNEL_CODE void store(const Group& group, const Values& unsorted_values, const view& to, index first,
                               int count) {
    gpu::copy_tile<key, threads, items>(group, count, shared_keys(), shifted<Keys>{to.keys, first});
    if constexpr (has_values) {
      using value = value_t<Values>;
      const Values values = exchange_.template as<Values>();
      group.sync();
      gpu::copy_tile<value, threads, items>(group, count, shifted<Values>{unsorted_values, first}, values);
      group.sync();
      const auto sorted_value = [&](int p) -> value { return values(positions_[p]); };
      gpu::copy_tile<value, threads, items>(group, count, sorted_value, shifted<Values>{to.values, first});
    }
  }

 private:
  /// The keys [first, first + count) of the tile, and the position that each had in the input.
  struct thread_keys {
    slot<key> keys[items];
    int positions[items];
    int first;
    int count;
  };

  /// Odd-even transposition sort. It swaps only neighbours, so it is stable.
  static IMPEL_KERNEL_CODE void sort_in_registers(thread_keys& own, int length, const Compare& before) {
    IMPEL_NO_UNROLL
    for (int round = 0; round < length; round += 2) {
      IMPEL_UNROLL
      for (int parity = 0; parity < 2; ++parity) {
        IMPEL_UNROLL
        for (int k = parity; k + 1 < items; k += 2) {
          if (k + 1 < own.count && before(own.keys[k + 1].value, own.keys[k].value)) {
            const key greater = own.keys[k].value;
            own.keys[k].put(own.keys[k + 1].value);
            own.keys[k + 1].put(greater);
            const int position = own.positions[k];
            own.positions[k] = own.positions[k + 1];
            own.positions[k + 1] = position;
          }
        }
      }
    }
  }

  /// Whether the merge moves any of this thread's keys. In nearly sorted input, most threads can skip it.
  static IMPEL_KERNEL_CODE bool needs_merge(const thread_keys& own, const Keys& keys, int b_first,
                                            const Compare& before) {
    if (own.count == 0) return false;
    key left = keys(detail::min(own.first + own.count, b_first) - 1);
    key right = keys(detail::max(own.first, b_first));
    return before(right, left);
  }

  /// Merges this thread's outputs, starting at position `a` of run A. Returns where it stopped in A.
  IMPEL_KERNEL_CODE int merge_to_registers(thread_keys& own, const Keys& keys, int a, int b_first, int b_last,
                                           forced_first forced, const Compare& before) {
    const auto take = [&](int k, const key& taken, int position) {
      own.keys[k].put(taken);
      if constexpr (has_values) own.positions[k] = positions_[position];
    };
    return gpu::merge_serially<items>(keys, a, b_first, b_first + own.first - a, b_last, forced, own.count, before,
                                      take);
  }

  /// Waits for the threads of the merge. Returns whether any of them has a corrected `start` and must merge again.
  template <class Group>
  IMPEL_KERNEL_CODE bool finish_round(const Group& group, int mergers, [[maybe_unused]] bool has_predecessor,
                                      [[maybe_unused]] int& start, [[maybe_unused]] int stop) {
    if constexpr (is_trusted_order_v<Compare, key>) {
      sync_mergers(group, mergers);
      return false;
    } else {
      return mergers <= Group::width ? boundaries_.realign_warp(group, has_predecessor, start, stop)
                                     : boundaries_.realign_block(group, has_predecessor, start, stop);
    }
  }

  IMPEL_KERNEL_CODE void store_to_shared(const thread_keys& own, const Keys& keys) {
    IMPEL_UNROLL
    for (int k = 0; k < items; ++k) {
      if (k >= own.count) continue;
      keys(own.first + k, own.keys[k].value);
      if constexpr (has_values) positions_[own.first + k] = static_cast<std::uint16_t>(own.positions[k]);
    }
  }

  template <class Group>
  static IMPEL_KERNEL_CODE void sync_mergers(const Group& group, int mergers) {
    if (mergers <= Group::width) {
      group.sync_warp();
    } else {
      group.sync();
    }
  }

  shared_columns<tile, Keys, Values> exchange_;
  std::uint16_t positions_[has_values ? tile : 1];
  merge_boundaries<threads> boundaries_;
};

IMPEL_TUNED_NAMESPACE_END
