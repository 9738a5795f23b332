// With the tags in order of bucket, each block fetches the rows of a few whole buckets and sorts them on chip.
#pragma once

#include "../block_sort.hpp"
#include "classify.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu::sample {

template <class Keys, class Values, class Compare>
struct bucket_kernel {
  using sorter = block_sort<Keys, Values, Compare>;
  static constexpr int threads = sorter::threads;
  static constexpr int resident_blocks = sorter::resident_blocks;
  static constexpr int tile = sorter::tile;

  template <int Width>
  struct storage {
    sorter sort;
    index cuts[2];
  };

  index n;
  int stride;  // less than a tile, since both ends of a block's share move back to the start of a bucket
  rows<Keys, Values> user;
  Compare before;
  const packed_row<Keys, Values>* packed;
  tags tagged;
  std::uint32_t* spoiled;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    if (group.warp() < 2) find_cut(group, (group.block() + group.warp()) * stride, shared.cuts[group.warp()]);
    group.sync();
    const index last = shared.cuts[1];
    for (index first = shared.cuts[0]; first < last;) {
      index end = last;
      if (last - first > tile) {
        group.sync();
        if (group.warp() == 0) find_cut(group, first + tile, shared.cuts[0]);
        group.sync();
        end = shared.cuts[0];
      }
      const auto count = static_cast<int>(end - first);
      const auto fetch = [&](int p) { return packed[tagged.values(first + p)]; };
      const rows<Keys, Values> unsorted{shared.sort.staged_keys(), gpu::advanced(user.values, first)};
      const auto stage = [&](int p, const packed_row<Keys, Values>& row) { row.unpack(unsorted, p); };
      group.sync();
      gpu::copy_tile<packed_row<Keys, Values>, threads, sorter::items>(group, count, fetch, stage);
      shared.sort.sort_staged(group, count, before);
      shared.sort.write(group, user.values, user, first, count);
      first = end;
    }
  }

 private:
  /// For one warp: the start of the bucket that `position` is in. One of equal keys may be cut anywhere, and one that
  /// no tile can hold has to be.
  template <class Group>
  IMPEL_KERNEL_CODE void find_cut(const Group& group, index position, index& cut) const {
    index start = detail::min(position, n);
    if (position < n && tagged.keys(position) % 2 == 0) {
      const std::uint32_t bucket = tagged.keys(position);
      start = gpu::warp_partition_point(group, detail::log2_of(Group::width), detail::max<index>(position - tile, 0),
                                        position, [&](index i) { return tagged.keys(i) < bucket; });
    }
    if (group.lane() != 0) return;
    const bool overflows = position < n && start == position - tile;
    if (overflows) *spoiled = 1;
    cut = overflows ? position : start;
  }
};

}  // namespace detail::gpu::sample
IMPEL_NAMESPACE_END
