// A bucket's extent is the part of the input from its first item to its last. If the indices are sorted, or nearly so,
// the extents hardly overlap. Each bucket's blocks can then read its extent, and the items need no partition.
//
// The count kernel also finds the extents. A warp adds all the positions that it has loaded to each bucket from that of
// its least slot to that of its greatest. It gives up if those are more buckets than it has lanes.
#pragma once

#include "../../../base/merge_path.hpp"
#include "items.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// Two words for each bucket, in shared or in global memory: the complement of its first position, and its end. Both
/// start as zero, and only rise.
template <class Word>
struct bucket_extents {
  static constexpr int words_per_bucket = 2;
  static constexpr index max_items = UINT32_MAX;
  Word* words;

  /// Includes a warp's items, which lie in [first, last). Returns false if they are too far apart.
  template <class Group, int Count>
  IMPEL_KERNEL_CODE bool include(const Group& group, const std::uint32_t (&slot_ids)[Count], const bucket_map& map,
                                 std::uint32_t slot_count, index first, index last) const {
    // A missing item has its top bit set, so it is neither the least unsigned number nor the greatest signed one.
    std::uint32_t least = UINT32_MAX;
    std::int32_t greatest = 0;
    IMPEL_UNROLL
    for (const std::uint32_t slot : slot_ids) {
      least = detail::min(least, slot);
      greatest = detail::max(greatest, static_cast<std::int32_t>(slot));
    }
    least = ~group.warp_max(~least);
    const std::uint32_t highest = detail::min(group.warp_max(static_cast<std::uint32_t>(greatest)), slot_count - 1);
    if (least >= slot_count) return true;
    const std::uint32_t bucket = map.bucket_of(least) + group.lane();
    if (map.bucket_of(highest) - map.bucket_of(least) >= Group::width) return false;
    if (bucket <= map.bucket_of(highest)) {
      group.max_shared(words + words_per_bucket * bucket, ~static_cast<std::uint32_t>(first));
      group.max_shared(words + words_per_bucket * bucket + 1, static_cast<std::uint32_t>(last));
    }
    return true;
  }

  /// The positions of a bucket's extent, which is empty if no warp has included it.
  template <class Group>
  IMPEL_KERNEL_CODE position_pair<index> load(const Group& group, int bucket) const {
    const index first = ~static_cast<std::uint32_t>(group.load(words + words_per_bucket * bucket));
    const auto last = static_cast<index>(group.load(words + words_per_bucket * bucket + 1));
    return {detail::min(first, last), last};
  }
};

IMPEL_TUNED_NAMESPACE_END
