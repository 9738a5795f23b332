// A team's scan, one tile at a time. It follows the order of base/tree_order.hpp, so the result does not depend on the
// size of the team.
//
// Each tile gets the up-sweep and down-sweep of Blelloch, "Prefix sums and their applications" (1990), by shuffles over
// the lanes of each warp and then over the warps. The totals of earlier tiles are kept on a stack, which combines two
// of them whenever they cover equally many tiles. A tile's prefix combines what is on that stack.
#pragma once

#include "tile.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class Member, class Source, class T, class Op, class Finish, class Sink>
IMPEL_KERNEL_CODE void team_scan(const Member& member, index n, const Source& source, const maybe<T>& init,
                                 const Op& op, const Finish& finish, const Sink& sink) {
  constexpr int vector = team_vector_v<T>;
  using tile = team_tile<T, vector, Member, Op>;
  const int size = member.workers() * vector;
  tile_stack<T, Member> earlier(member);
  IMPEL_NO_UNROLL
  for (index first = 0; first < n; first += size) {
    // Load the tile, and sweep up.
    const tile items(member, source, first, static_cast<int>(detail::min<index>(size, n - first)), op);

    // Sweep down from the tile's prefix, and scan this member's items.
    const shifted<Sink> own{sink, first + member.rank() * vector};
    detail::tree_scan_partial<vector>(items, 0, items.own_count(), items.own_prefix(earlier.after(init, op)), op,
                                      finish, own);

    // Push the tile's total.
    if (first + size < n) earlier.push(op, items.aggregate());
  }
}

IMPEL_TUNED_NAMESPACE_END
