// Merges the sorted strays with the kept rows. Strays are few, so only they compare: each searches for its place, and
// kept rows fill the gaps.
#pragma once

#include "../../block/merge_tile.hpp"
#include "../key_value.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu::strays {

template <class Keys, class Compare>
struct place_kernel {
  static constexpr int threads = 128;
  static constexpr int resident_blocks = 1;
  static constexpr int stride = threads - 1;  // blocks overlap, so that every two neighbours meet in one

  template <int Width>
  struct storage {
    std::uint32_t places[threads];
  };

  std::uint32_t kept_count;
  index stray_count;
  Keys keys;  // the kept rows, then the sorted strays
  Compare before;
  const std::uint32_t* numbers;
  const std::uint32_t* kept_before;
  std::uint32_t* places;
  // Set if places do not ascend, as with a comparator that is no strict weak order.
  index* count_to_void;
  std::uint32_t* spoiled;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    const index stray = detail::min(group.block() * stride + group.rank(), stray_count - 1);
    const std::uint32_t passed = kept_rows_before(keys(kept_count + stray), kept_before[numbers[stray]]);
    shared.places[group.rank()] = passed;
    group.sync();
    if (group.rank() == stride || group.block() * stride + group.rank() != stray) return;
    places[stray] = passed + static_cast<std::uint32_t>(stray);
    if (shared.places[group.rank() + 1] >= passed) return;
    *count_to_void = 0;
    *spoiled = 1;
  }

 private:
  /// Three probes at a time: the search waits for memory half as often.
  IMPEL_KERNEL_CODE std::uint32_t kept_rows_before(value_t<Keys> own, std::uint32_t earlier_rows) const {
    constexpr int probes = 3;
    std::uint32_t low = 0;
    for (std::uint32_t left = kept_count; left > 0;) {
      const std::uint32_t step = left / (probes + 1) + 1;
      slot<value_t<Keys>> others[probes];
      IMPEL_UNROLL
      for (int k = 0; k < probes; ++k) others[k].put(keys(low + detail::min((k + 1) * step, left) - 1));
      std::uint32_t passed = 0;
      IMPEL_UNROLL
      for (int k = 0; k < probes; ++k) {
        const std::uint32_t reach = (k + 1) * step;
        const bool precedes =
            low + reach <= earlier_rows ? !before(own, others[k].value) : before(others[k].value, own);
        passed += reach <= left && precedes ? step : 0;
      }
      low += passed;
      left = detail::min(left - passed, step - 1);
    }
    return low;
  }
};

template <class Keys, class Values>
struct weave_kernel {
  static constexpr int threads = 256;
  static constexpr int resident_blocks = 1;
  static constexpr int items = detail::clamp(static_cast<int>(128 / (row_bytes_v<Keys> + row_bytes_v<Values>)), 2, 8);
  static constexpr int tile = threads * items;

  template <int Width>
  struct storage {
    std::uint16_t positions[tile];  // of the tile's strays
    index ends[2];
  };

  index n;
  const index* stray_count;
  two_sides<Keys, Values> sides;
  const std::uint32_t* numbers;
  const std::uint32_t* places;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    using row = typename rows<Keys, Values>::row;
    const index strays = *stray_count;
    if (strays == 0) return;
    const index first = group.block() * tile;
    if (group.warp() < 2) {
      const index end = gpu::warp_partition_point(group, detail::log2_of(Group::width), 0, strays, [&](index stray) {
        return places[stray] < first + group.warp() * tile;
      });
      if (group.lane() == 0) shared.ends[group.warp()] = end;
    }
    group.sync();
    const index earlier = shared.ends[0];
    const auto here = static_cast<int>(shared.ends[1] - earlier);
    for (int s = group.rank(); s < here; s += threads) {
      shared.positions[s] = static_cast<std::uint16_t>(places[earlier + s] - first);
    }
    group.sync();

    const auto fetch = [&](int p) {
      const int s = detail::first_failure(0, here, [&](int other) { return shared.positions[other] < p; });
      const bool is_stray = s < here && shared.positions[s] == p;
      const index kept = first + p - earlier - s;
      // The strays' keys are sorted, but their values have not moved.
      return sides.spare.load(is_stray ? n - strays + earlier + s : kept,
                              is_stray ? n - strays + numbers[earlier + s] : kept);
    };
    gpu::copy_tile<row, threads, items>(group, gpu::tile_count(n, first, tile), fetch,
                                        [&](int p, const row& own) { sides.user.store(first + p, own); });
  }
};

}  // namespace detail::gpu::strays
IMPEL_NAMESPACE_END
