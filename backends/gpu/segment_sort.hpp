// Sorts the segments that fit a tile. A block takes as many whole ones as it can hold, tags each key with where its
// segment starts, and sorts them all at once, by tag and then by key.
#pragma once

#include "block_sort.hpp"
#include "call.hpp"
#include "raw_columns.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Compare>
struct by_tag_then_key {
  Compare before;

  template <class Row>
  IMPEL_KERNEL_CODE bool operator()(const Row& left, const Row& right) const {
    if (detail::view_at<0>(left) != detail::view_at<0>(right))
      return detail::view_at<0>(left) < detail::view_at<0>(right);
    return before(detail::view_at<1>(left), detail::view_at<1>(right));
  }
};

template <class Keys, class Values, class Offsets, class Compare>
struct segment_sort_kernel {
  using tagged_key = raw_row<std::uint16_t, value_t<Keys>>;
  using tagged_keys = zipped<tagged_key, tagged_key, memory<std::uint16_t>, Keys>;
  using sorter = block_sort<tagged_keys, Values, by_tag_then_key<Compare>>;
  static constexpr int threads = sorter::threads;
  static constexpr int resident_blocks = sorter::resident_blocks;
  static constexpr int tile = sorter::tile;

  template <int Width>
  struct storage {
    sorter sort;
    index cuts[2];
  };

  rows<Keys, Values> user;
  Offsets offsets;
  int stride;  // a block takes the segments that start in its stretch of so many rows
  by_tag_then_key<Compare> before;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    if (group.warp() < 2)
      find_start(group, 0, offsets.count, (group.block() + group.warp()) * stride, shared.cuts[group.warp()]);
    group.sync();
    const index last = shared.cuts[1];
    for (index first = shared.cuts[0]; first < last;) {
      const index origin = offsets(first);
      index end = last;
      group.sync();
      if (offsets(last) - origin > tile) {
        if (group.warp() == 0) find_start(group, first, last, origin + tile + 1, shared.cuts[0]);
        group.sync();
        end = shared.cuts[0] - 1;
      }
      if (end > first) sort(group, shared.sort, first, end);
      first = detail::larger(end, first + 1);  // a longer one is left to the caller
    }
  }

 private:
  struct untagged {
    IMPEL_KERNEL_CODE value_t<Keys> operator()(const tagged_key& row) const { return detail::view_at<1>(row); }
  };
  struct destination {
    premapped<untagged, Keys> keys;
    Values values;
  };

  /// For one warp: the first segment in [low, high) that starts at `position` or later.
  template <class Group>
  IMPEL_KERNEL_CODE void find_start(const Group& group, index low, index high, index position, index& found) const {
    const index segment = gpu::first_failure_together(group, detail::log2_of(Group::width), low, high,
                                                      [&](index s) { return offsets(s) < position; });
    if (group.lane() == 0) found = segment;
  }

  template <class Group>
  IMPEL_KERNEL_CODE void sort(const Group& group, sorter& on_chip, index first, index last) const {
    const index origin = offsets(first);
    const auto count = static_cast<int>(offsets(last) - origin);
    const tagged_keys staged = on_chip.staged_keys();
    gpu::copy_tile<value_t<Keys>, threads, sorter::items>(group, count, shifted<Keys>{user.keys, origin},
                                                          detail::view_at<1>(staged.columns));
    const int own = group.rank() * sorter::items;
    index segment = first;
    IMPEL_NO_UNROLL
    for (int p = own; p < detail::smaller(own + sorter::items, count); ++p) {
      segment += detail::gallop(last - segment, [&](index k) { return offsets(segment + k + 1) <= origin + p; });
      detail::view_at<0>(staged.columns)(p, static_cast<std::uint16_t>(offsets(segment) - origin));
    }
    if (on_chip.sort_staged(group, count, before)) {
      on_chip.write(group, user.values, destination{{{}, user.keys}, user.values}, origin, count);
    }
  }
};

template <class Keys, class Values, class Offsets, class Compare>
using segment_sort_kernel_for = segment_sort_kernel<typename raw_view<Keys>::type, typename raw_view<Values>::type,
                                                    Offsets, raw_compare<Keys, Compare>>;

/// The offsets must be valid.
template <class Vendor, class Keys, class Values, class Offsets, class Compare>
void sort_short_segments(const call_options<Vendor>& options, const Keys& keys, const Values& values,
                         const Offsets& offsets, const Compare& before) {
  using kernel = segment_sort_kernel_for<Keys, Values, Offsets, Compare>;
  // The last segment of a stretch overhangs it, and should usually still fit.
  const auto stride =
      static_cast<int>(kernel::tile - detail::smaller<index>(2 * offsets.n / offsets.count, kernel::tile / 2));
  call<Vendor> call(options);
  call.launch(detail::divide_up<index>(offsets.n, stride),
              kernel{gpu::with_raw_values(raw_view<Keys>::of(keys), values), offsets, stride, {{before}}});
  call.finish();
}

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
