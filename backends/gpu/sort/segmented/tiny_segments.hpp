// A block's sort of many tiny segments at once, by enumeration sort: each thread takes an item, counts the keys of the
// same segment that precede it, and stores it at that rank.
#pragma once

#include "../../../base/trusted_order.hpp"
#include "../key_value.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class Keys, class Values, class Compare, int Threads>
class tiny_segment_sort {
  using key = value_t<Keys>;
  static constexpr int item_bytes = item_bytes_v<Keys, Values>;
  static constexpr int items = tuning::segmented_sort::tiny_items(Threads, item_bytes);

 public:
  static constexpr int longest = tuning::segmented_sort::max_tiny_length;
  static_assert(longest <= 64, "resolve_collisions has one bit for each item of a segment");
  static constexpr int tile = Threads * items;

  /// Of the segments [first, last), sorts those with at most `longest` items. The whole range must fit in a tile.
  template <class Group, class Offsets>
  IMPEL_KERNEL_CODE void operator()(const Group& group, const key_value_view<Keys, Values>& user,
                                    const Offsets& offsets, index first, index last, const Compare& before) {
    const index origin = offsets(first);
    const auto count = static_cast<int>(offsets(last) - origin);
    const auto for_each_segment = [&](const auto& f) {
      for (index s = first + group.rank(); s < last; s += Threads) {
        const auto start = static_cast<int>(offsets(s) - origin);
        const auto length = static_cast<int>(offsets(s + 1) - origin) - start;
        if (length <= longest) f(start, length);
      }
    };

    // Load the items into shared memory.
    const key_value_view<Keys, Values> loaded{gpu::columns_at<tile, Keys>(bytes_),
                                              gpu::columns_at<tile, Values>(bytes_ + tile * element_bytes_v<Keys>)};
    gpu::copy_in_batches<typename key_value_view<Keys, Values>::item, Threads,
                         detail::min(items, tuning::segmented_sort::tiny_load_batch)>(
        group, count, [&](int p) { return user.load(origin + p); },
        [&](int p, const auto& item) {
          loaded.store(p, item);
          ranks_[p] = 0;
        });
    group.sync();

    // Tell each item where its segment is. The items of longer segments keep a length of zero, and do not move.
    for_each_segment([&](int start, int length) {
      for (int k = 0; k < length; ++k) ranks_[start + k] = static_cast<std::uint16_t>(k << 8 | length);
    });
    group.sync();

    // Rank the items.
    for (int p = group.rank(); p < count; p += Threads) {
      ranks_[p] = static_cast<std::uint16_t>(rank_of(p, loaded.keys, p - (ranks_[p] >> 8), ranks_[p] & 255, before));
    }
    if constexpr (!is_trusted_order_v<Compare, key>) {
      group.sync();
      for_each_segment([&](int start, int length) { resolve_collisions(start, length); });
      group.sync();
    }

    // Store them at their ranks.
    for (int p = group.rank(); p < count; p += Threads) user.store(origin + ranks_[p], loaded.load(p));
  }

 private:
  static IMPEL_KERNEL_CODE int rank_of(int p, const Keys& keys, int start, int length, const Compare& before) {
    key own = keys(p);
    int rank = p;
    for (int other = start; other < p; ++other) {
      key earlier = keys(other);
      rank -= before(own, earlier) ? 1 : 0;
    }
    for (int other = p + 1; other < start + length; ++other) {
      key later = keys(other);
      rank += before(later, own) ? 1 : 0;
    }
    return rank;
  }

  /// A comparator that is not a strict weak order can give two items the same rank. If it has, this renumbers the
  /// segment's items by a stable sort of their ranks.
  IMPEL_KERNEL_CODE void resolve_collisions(int start, int length) {
    std::uint64_t taken = 0;
    for (int k = 0; k < length; ++k) taken |= std::uint64_t{1} << (ranks_[start + k] - start);
    if ((taken & (taken + 1)) == 0 && (length == 0 || taken >> (length - 1) != 0)) return;
    std::uint64_t numbered = 0;
    int next = start;
    for (int rank = start; rank < start + length; ++rank) {
      for (int k = 0; k < length; ++k) {
        if ((numbered >> k & 1) != 0 || ranks_[start + k] != rank) continue;
        ranks_[start + k] = static_cast<std::uint16_t>(next++);
        numbered |= std::uint64_t{1} << k;
      }
    }
  }

  alignas(32) unsigned char bytes_[tile * item_bytes];
  // At first, an item's offset in its segment in the high byte and the segment's length in the low. Then its rank.
  std::uint16_t ranks_[tile];
};

IMPEL_TUNED_NAMESPACE_END
