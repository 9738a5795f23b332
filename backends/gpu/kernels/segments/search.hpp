// Where a share of the path of base/offsets.hpp starts.
#pragma once

#include "../../../base/offsets.hpp"
#include "../../block/merge_tile.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// Offsets::first_from, by a whole warp.
template <class Group, class Offsets>
IMPEL_KERNEL_CODE index first_segment_from(const Group& group, const Offsets& offsets, index place) {
  const cut<index> among = offsets.candidates(place);
  return gpu::warp_partition_point(group, detail::log2_of(Group::width), among.a, among.b,
                                   [&](index s) { return offsets.starts_before(place, s); });
}

IMPEL_TUNED_NAMESPACE_END
