// The elements of two sorted ranges between two cuts.
#pragma once

#include "../../base/merge_path.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

struct stretch {
  cut<index> from;
  cut<index> to;

  index a_left() const { return to.a - from.a; }
  index b_left() const { return to.b - from.b; }
  index size() const { return a_left() + b_left(); }
  /// The steps of a merge that cannot pass the end of either range.
  index safe_steps() const { return detail::min(a_left(), b_left()); }
  /// Whether one range has so few that a branch on the data is rarely mispredicted.
  bool is_lopsided() const { return safe_steps() < size() / 32; }

  /// The part that the first `outputs` elements can come from.
  stretch first(index outputs) const {
    return {from, {detail::min(to.a, from.a + outputs), detail::min(to.b, from.b + outputs)}};
  }
};

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
