// Sorts a block's tiny segments all at once: each row counts those of its segment that precede it.
#pragma once

#include "../../sort/key_value.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Keys, class Values, class Compare, int Threads>
class tiny_segments {
  using key = value_t<Keys>;
  static constexpr int row_bytes = static_cast<int>(row_bytes_v<Keys> + row_bytes_v<Values>);
  static constexpr int items = detail::clamp((45 << 10) / (Threads * (row_bytes + 2)), 1, 9);

 public:
  static constexpr int longest = 64;  // H100
  static constexpr int tile = Threads * items;

  /// Sorts the segments [first, last) that are not longer than that. With the others between them, they fit a tile.
  template <class Group, class Offsets>
  IMPEL_KERNEL_CODE void operator()(const Group& group, const rows<Keys, Values>& user, const Offsets& offsets,
                                    index first, index last, const Compare& before) {
    const index origin = offsets(first);
    const auto count = static_cast<int>(offsets(last) - origin);
    const auto for_each_segment = [&](const auto& f) {
      for (index s = first + group.rank(); s < last; s += Threads) {
        const auto start = static_cast<int>(offsets(s) - origin);
        const auto length = static_cast<int>(offsets(s + 1) - origin) - start;
        if (length <= longest) f(start, length);
      }
    };
    const rows<Keys, Values> staged{gpu::columns_at<tile, Keys>(bytes_),
                                    gpu::columns_at<tile, Values>(bytes_ + tile * row_bytes_v<Keys>)};
    gpu::copy_in_batches<typename rows<Keys, Values>::row, Threads, detail::min(items, 5)>(
        group, count, [&](int p) { return user.load(origin + p); },
        [&](int p, const auto& row) {
          staged.store(p, row);
          marks_[p] = 0;
        });
    group.sync();
    for_each_segment([&](int start, int length) {
      for (int k = 0; k < length; ++k) marks_[start + k] = static_cast<std::uint16_t>(k << 8 | length);
    });
    group.sync();
    for (int p = group.rank(); p < count; p += Threads) {
      marks_[p] = static_cast<std::uint16_t>(place_of(p, staged.keys, p - (marks_[p] >> 8), marks_[p] & 255, before));
    }
    if constexpr (!is_trusted_order_v<Compare, key>) {
      group.sync();
      for_each_segment([&](int start, int length) { resolve_clashes(start, length); });
      group.sync();
    }
    for (int p = group.rank(); p < count; p += Threads) user.store(origin + marks_[p], staged.load(p));
  }

 private:
  static IMPEL_KERNEL_CODE int place_of(int p, const Keys& keys, int start, int length, const Compare& before) {
    key own = keys(p);
    int place = p;
    for (int other = start; other < p; ++other) {
      key earlier = keys(other);
      place -= before(own, earlier) ? 1 : 0;
    }
    for (int other = p + 1; other < start + length; ++other) {
      key later = keys(other);
      place += before(later, own) ? 1 : 0;
    }
    return place;
  }

  /// If a comparator that is no strict weak order has given two rows one place, numbers the rows of their segment
  /// afresh, in the order of their places.
  IMPEL_KERNEL_CODE void resolve_clashes(int start, int length) {
    std::uint64_t taken = 0;
    for (int k = 0; k < length; ++k) taken |= std::uint64_t{1} << (marks_[start + k] - start);
    if ((taken & (taken + 1)) == 0 && (length == 0 || taken >> (length - 1) != 0)) return;
    std::uint64_t numbered = 0;
    int next = start;
    for (int place = start; place < start + length; ++place) {
      for (int k = 0; k < length; ++k) {
        if ((numbered >> k & 1) != 0 || marks_[start + k] != place) continue;
        marks_[start + k] = static_cast<std::uint16_t>(next++);
        numbered |= std::uint64_t{1} << k;
      }
    }
  }

  alignas(32) unsigned char bytes_[tile * row_bytes];
  std::uint16_t marks_[tile];  // first a row's position in its segment and that one's length, then its place
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
