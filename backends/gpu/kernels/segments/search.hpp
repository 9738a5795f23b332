// Finds the segment at a given position of the merge path of segments and elements (base/offsets.hpp).
#pragma once

#include "../../../base/offsets.hpp"
#include "../../block/merge_search.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// Returns the first segment that starts at or after `position` on the path. A whole warp must call it.
template <class Group, class Offsets>
IMPEL_KERNEL_CODE index first_segment_from(const Group& group, const Offsets& offsets, index position) {
  const position_pair<index> among = offsets.candidates(position);
  return gpu::warp_partition_point(group, detail::log2_of(Group::width), among.a, among.b,
                                   [&](index s) { return offsets.starts_before(position, s); });
}

IMPEL_TUNED_NAMESPACE_END
