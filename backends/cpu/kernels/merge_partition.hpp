// A partition of a merge: the elements of two sorted ranges that lie between two merge-path splits.
#pragma once

#include "../../base/merge_path.hpp"
#include "../../seq/tuning.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

struct merge_partition {
  position_pair<index> from;
  position_pair<index> to;

  index a_size() const { return to.a - from.a; }
  index b_size() const { return to.b - from.b; }
  index size() const { return a_size() + b_size(); }
  /// How many steps a merge can take without checking for the end of either range.
  index safe_steps() const { return detail::min(a_size(), b_size()); }
  /// Whether one range is so much shorter that galloping pays (gallop.hpp).
  bool is_skewed() const { return safe_steps() < size() / seq::tuning::merge::skew_ratio; }
  /// Whether the ranges are close enough in length that the branches of a set operation would often mispredict.
  bool is_balanced() const { return safe_steps() >= size() / seq::tuning::merge::balanced_ratio; }

  /// The elements that the first `outputs` outputs can come from.
  merge_partition first(index outputs) const {
    return {from, {detail::min(to.a, from.a + outputs), detail::min(to.b, from.b + outputs)}};
  }
};

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
