// Searches in global memory in which several lanes cooperate: a k-ary search, and the merge-path search built on it.
// Green, McColl and Bader, "GPU merge path" (2012).
#pragma once

#include "../../base/merge_path.hpp"
#include "../tuning/tuning.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// Two sorted ranges to be merged. `first` is the output position at which their merge starts.
template <class A, class B>
struct sorted_pair {
  A a;
  index a_count;
  B b;
  index b_count;
  index first;
};

/// The first position in [low, high) at which `holds` is false, as std::partition_point. Each set of 2^log_lanes
/// adjacent lanes does one search, and every round of loads divides its range by that number. The whole warp must call.
template <class Group, class Predicate>
IMPEL_KERNEL_CODE index warp_partition_point(const Group& group, int log_lanes, index low, index high,
                                             const Predicate& holds) {
  using mask = typename Group::mask;
  const int member = group.lane() & ((1 << log_lanes) - 1);
  const mask peers = ~mask{0} >> (8 * sizeof(mask) - (1 << log_lanes)) << (group.lane() - member);
  while (group.ballot(low < high) != 0) {
    const index step = ((high - low) >> log_lanes) + 1;
    const index probe = low + (member + 1) * step - 1;
    low += step * Group::popcount(group.ballot(probe < high && holds(probe)) & peers);
    high = detail::min(high, low + step - 1);
  }
  return low;
}

/// How many of the first `diagonal` elements of the merge come from the first range.
template <class Group, class A, class B, class Compare>
IMPEL_KERNEL_CODE index warp_merge_path(const Group& group, int log_lanes, const sorted_pair<A, B>& pair,
                                        index diagonal, const Compare& before) {
  const diagonal_search<index, A, B, Compare> search{pair.a, pair.a_count, pair.b, pair.b_count, diagonal, before};
  index low = search.low();
  index high = search.high();
  // If the ranges interleave at random, the split is within a few square roots of the proportional one. Testing that
  // guess takes one round of loads, and saves the first half of the rounds, whose loads are the furthest apart.
  const index radius = index{tuning::merge::guess_radius}
                       << Group::highest_bit(static_cast<std::uint64_t>(high - low) | 1) / 2;
  if (high - low > tuning::merge::min_radii_to_guess * radius) {
    const float fraction = static_cast<float>(pair.a_count) / static_cast<float>(pair.a_count + pair.b_count);
    const auto guess = static_cast<index>(fraction * static_cast<float>(diagonal));
    const index below = detail::clamp(guess - radius, low, high - 1);
    const index above = detail::clamp(guess + radius, low, high - 1);
    const bool passes_below = search(below);
    const bool passes_above = search(above);
    if (passes_below) low = (passes_above ? above : below) + 1;
    if (!passes_below || !passes_above) high = passes_below ? above : below;
  }
  return gpu::warp_partition_point(group, log_lanes, low, high, search);
}

IMPEL_TUNED_NAMESPACE_END
