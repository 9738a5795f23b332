// A stable sort of one tile on chip: each thread sorts a few keys in registers, then runs are merged by merge path.
// Keys travel with their 16-bit position in the tile, and values move once, at the end.
#pragma once

#include "../block/merge_tile.hpp"
#include "../runtime/pinned_result.hpp"
#include "key_value.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Keys, class Values>
inline constexpr int widest_row_v = static_cast<int>(detail::max(row_bytes_v<Keys>, row_bytes_v<Values>));

template <class Keys, class Values, class Compare, int Threads = widest_row_v<Keys, Values> <= 4 ? 512 : 320,
          int MostItems = widest_row_v<Keys, Values> <= 4 ? (is_discard_v<Values> ? 15 : 11) : 9>
class block_sort {
  using key = value_t<Keys>;
  static constexpr bool has_values = !is_discard_v<Values>;
  static constexpr bool may_contradict = !is_trusted_order_v<Compare, key>;

 public:
  static constexpr int threads = Threads;
  static constexpr int resident_blocks = threads < 512 ? 3 : 2;  // H100 and H200, as is the shape
  static constexpr int items = odd_items(threads, widest_row_v<Keys, Values>, 46 << 10, MostItems);
  static constexpr int tile = threads * items;

  /// Sorts `count` (at most `tile`) rows from `first` on into the same rows of `to`, which may be `from`.
  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, const rows<Keys, Values>& from, const rows<Keys, Values>& to,
                                    index first, int count, const Compare& before) {
    if (group.rank() == 0) gpu::prefetch(group, from.values, first, count, first + count);
    gpu::copy_tile<key, threads, items>(group, count, shifted<Keys>{from.keys, first}, staged_keys());
    sort_staged(group, count, before);
    write(group, from.values, to, first, count);
  }

  // ---- The same in steps, for rows that come from elsewhere.

  IMPEL_KERNEL_CODE Keys staged_keys() { return rows_.template as<Keys>(); }

  template <class Group>
  IMPEL_KERNEL_CODE void sort_staged(const Group& group, int count, const Compare& before) {
    group.sync();
    merge_rounds(group, staged_keys(), count, before);
  }

  /// `to` has the sinks `keys` and `values`.
  template <class Group, class To>
  IMPEL_KERNEL_CODE void write(const Group& group, const Values& unsorted_values, const To& to, index first,
                               int count) {
    gpu::copy_tile<key, threads, items>(group, count, staged_keys(), shifted<decltype(to.keys)>{to.keys, first});
    if constexpr (has_values) {
      using value = value_t<Values>;
      const Values values = rows_.template as<Values>();
      group.sync();
      gpu::copy_tile<value, threads, items>(group, count, shifted<Values>{unsorted_values, first}, values);
      group.sync();
      const auto sorted_value = [&](int p) -> value { return values(positions_[p]); };
      gpu::copy_tile<value, threads, items>(group, count, sorted_value, shifted<Values>{to.values, first});
    }
  }

 private:
  /// One thread's keys, and where in the tile each began.
  struct share {
    slot<key> keys[items];
    int positions[items];
    int first;
    int count;
  };

  template <class Group>
  IMPEL_KERNEL_CODE void merge_rounds(const Group& group, const Keys& keys, int count, const Compare& before) {
    // A short tile is spread over all threads.
    const int length = detail::divide_up(count, threads) | 1;
    share own;
    gpu::zero_fill(own.keys);
    own.first = detail::min(group.rank() * length, count);
    own.count = detail::min(length, count - own.first);
    IMPEL_UNROLL
    for (int k = 0; k < items; ++k) {
      if (k < own.count) own.keys[k].put(keys(own.first + k));
      own.positions[k] = own.first + k;
    }
    sort_share(own, length, before);
    own.count = static_cast<int>(Group::opaque(own.count));

    bool has_moved = true;
    IMPEL_NO_UNROLL
    for (int team = 2; team / 2 * length < count; team *= 2) {
      if (has_moved) stage(own, keys);
      sync_team(group, team);
      own.count = static_cast<int>(Group::opaque(own.count));
      const int a_first = detail::min((group.rank() & -team) * length, count);
      const int b_first = detail::min(a_first + team / 2 * length, count);
      const int b_last = detail::min(a_first + team * length, count);
      has_moved = b_first < b_last && overlaps(own, keys, b_first, before);
      // This thread's part of the first run.
      int start = detail::min(own.first, b_first);
      int stop = detail::min(own.first + own.count, b_first);
      if (has_moved) {
        start =
            a_first + detail::merge_path(shifted<Keys>{keys, a_first}, b_first - a_first, shifted<Keys>{keys, b_first},
                                         b_last - b_first, own.first - a_first, before);
      }
      forced_first leader = forced_first::neither;
      IMPEL_NO_UNROLL
      while (true) {
        if (has_moved) stop = merge_share(own, keys, start, b_first, b_last, leader, before);
        const int tried = start;
        if (!finish_round(group, team, own.count > 0 && own.first > a_first, start, stop)) break;
        if (start == tried) continue;
        has_moved = true;
        leader = gpu::blocked_range(keys, start, b_first, b_first + own.first - start, b_last, before);
      }
    }
    if (has_moved) stage(own, keys);
    group.sync();
  }

  /// Odd-even transposition: it swaps only neighbours, so it is stable.
  static IMPEL_KERNEL_CODE void sort_share(share& own, int length, const Compare& before) {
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

  /// Whether a key of the other run has to pass one of this share. In nearly sorted input few do.
  static IMPEL_KERNEL_CODE bool overlaps(const share& own, const Keys& keys, int b_first, const Compare& before) {
    if (own.count == 0) return false;
    key left = keys(detail::min(own.first + own.count, b_first) - 1);
    key right = keys(detail::max(own.first, b_first));
    return before(right, left);
  }

  /// Takes this thread's share of the merge of two runs, from `a` in the first. Returns where it stopped in that one.
  IMPEL_KERNEL_CODE int merge_share(share& own, const Keys& keys, int a, int b_first, int b_last, forced_first leader,
                                    const Compare& before) {
    const auto take = [&](int k, const key& taken, int position) {
      own.keys[k].put(taken);
      if constexpr (has_values) own.positions[k] = positions_[position];
    };
    return gpu::merge_serially<items>(keys, a, b_first, b_first + own.first - a, b_last, leader, own.count, before,
                                      take);
  }

  /// Waits for the team. Returns whether its threads disagreed, and so have to merge again.
  template <class Group>
  IMPEL_KERNEL_CODE bool finish_round(const Group& group, int team, [[maybe_unused]] bool follows,
                                      [[maybe_unused]] int& start, [[maybe_unused]] int stop) {
    if constexpr (may_contradict) {
      return team <= Group::width ? seams_.realign_warp(group, follows, start, stop)
                                  : seams_.realign_block(group, follows, start, stop);
    } else {
      sync_team(group, team);
      return false;
    }
  }

  IMPEL_KERNEL_CODE void stage(const share& own, const Keys& keys) {
    IMPEL_UNROLL
    for (int k = 0; k < items; ++k) {
      if (k >= own.count) continue;
      keys(own.first + k, own.keys[k].value);
      if constexpr (has_values) positions_[own.first + k] = static_cast<std::uint16_t>(own.positions[k]);
    }
  }

  template <class Group>
  static IMPEL_KERNEL_CODE void sync_team(const Group& group, int team) {
    if (team <= Group::width) {
      group.sync_warp();
    } else {
      group.sync();
    }
  }

  shared_columns<tile, Keys, Values> rows_;
  std::uint16_t positions_[has_values ? tile : 1];
  merge_boundaries<threads> seams_;
};

template <class Keys, class Values, class Compare>
struct block_sort_kernel {
  using sorter = block_sort<Keys, Values, Compare>;
  static constexpr int threads = sorter::threads;
  static constexpr int resident_blocks = sorter::resident_blocks;
  static constexpr int tile = sorter::tile;
  template <int Width>
  using storage = sorter;

  index n;
  int length;  // of the runs to make, at most `tile`
  rows<Keys, Values> from;
  rows<Keys, Values> to;
  Compare before;
  std::uint32_t* words_to_clear;
  index word_count;
  skip_flag unless;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, sorter& sort) const {
    if (unless.is_set(group)) return;
    const index first = group.block() * length;
    const index last_word = first + length < n ? detail::min(first + length, word_count) : word_count;
    IMPEL_NO_UNROLL
    for (index w = first + group.rank(); w < last_word; w += threads) words_to_clear[w] = 0;
    sort(group, from, to, first, gpu::tile_count(n, first, length), before);
  }

  /// Prepares for the passes of a ping_pong.
  template <class Call, class Passes>
  static void launch(Call& call, const Passes& passes, int length, const Compare& before,
                     const skip_flag& unless = {}) {
    call.launch(detail::divide_up<index>(passes.n, length),
                block_sort_kernel{passes.n, length, passes.sides.user, passes.first_source(), before, passes.checks,
                                  passes.check_count, unless});
  }
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
