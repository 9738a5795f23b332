// Finds where to split two sorted ranges so that the partitions can be merged, or combined as sets, independently. See
// Green, McColl and Bader, "GPU merge path" (2012). The balanced path, for set operations, is Baxter's.
#pragma once

#include "integers.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Binary search: returns the first position in [low, high) where `holds` is false. It must be true before that
/// position and false from there on.
template <class Position, class Predicate>
IMPEL_INLINE Position bisect(Position low, Position high, const Predicate& holds) {
  while (low < high) {
    const Position middle = low + ((high - low) >> 1);
    if (holds(middle)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

/// A binary search that tolerates a few wrong answers from `holds`, caused by a NaN or by the elements that a NaN has
/// displaced. One wrong answer can send a plain binary search anywhere. Here each step counts how many of several
/// probes hold, and narrows the range so that one of them may be wrong. It takes about five times as many probes.
template <class Position, class Predicate>
IMPEL_INLINE Position bisect_by_vote(Position low, Position high, const Predicate& holds) {
  constexpr int probes = 7;
  while (low < high) {
    const Position step = detail::max<Position>((high - low) / (probes + 1), 1);
    const Position last = step == 1 ? high : low + probes * step + 1;
    Position votes = 0;
    for (Position probe = step == 1 ? low : low + step; probe < last; probe += step) votes += holds(probe) ? 1 : 0;
    if (step == 1) return low + votes;
    if (votes + 2 <= probes) high = low + (votes + 2) * step;
    if (votes > 1) low += (votes - 1) * step;
  }
  return low;
}

/// Exponential search: returns how many of the first `limit` positions hold, in time logarithmic in the result.
template <class Position, class Predicate>
IMPEL_INLINE Position gallop(Position limit, const Predicate& holds) {
  Position low = 0;
  while (2 * low < limit && holds(2 * low)) low = 2 * low + 1;
  return detail::bisect(low, detail::min(2 * low, limit), holds);
}

/// The predicate and bounds of the binary search along one diagonal of the merge matrix.
template <class Position, class A, class B, class Compare>
struct diagonal_search {
  const A& a;
  Position a_count;
  const B& b;
  Position b_count;
  Position diagonal;
  const Compare& before;

  IMPEL_INLINE Position low() const { return detail::max<Position>(0, diagonal - b_count); }
  IMPEL_INLINE Position high() const { return detail::min(diagonal, a_count); }
  IMPEL_INLINE bool operator()(Position i) const {
    auto&& left = a(i);
    auto&& right = b(diagonal - 1 - i);
    return !before(right, left);
  }
};

/// Returns how many of the first `diagonal` elements of the stable merge come from `a`. The result is in bounds even if
/// the comparator is inconsistent.
template <class Position, class A, class B, class Compare>
IMPEL_INLINE Position merge_path(const A& a, Position a_count, const B& b, Position b_count, Position diagonal,
                                 const Compare& before) {
  const diagonal_search<Position, A, B, Compare> search{a, a_count, b, b_count, diagonal, before};
  return detail::bisect(search.low(), search.high(), search);
}

/// merge_path for inputs in which a few elements may be out of order. It checks the split against nearby elements, and
/// repeats the search with bisect_by_vote if they contradict it.
template <class Position, class A, class B, class Compare>
IMPEL_INLINE Position checked_merge_path(const A& a, Position a_count, const B& b, Position b_count, Position diagonal,
                                         const Compare& before) {
  const diagonal_search<Position, A, B, Compare> search{a, a_count, b, b_count, diagonal, before};
  const Position found = detail::bisect(search.low(), search.high(), search);
  for (Position distance = 2; distance <= 128; distance *= 8) {
    const bool is_too_late = found - distance >= search.low() && !search(found - distance);
    const bool is_too_early = found + distance <= search.high() && search(found + distance - 1);
    if (is_too_late || is_too_early) return detail::bisect_by_vote(search.low(), search.high(), search);
  }
  return found;
}

/// A position in each of two ranges, such as a split of the merge path, or the two ends of one range.
template <class Position>
struct position_pair {
  Position a;
  Position b;
};

/// Moves a merge-path split so that it never separates the k-th copy of a key in `a` from the k-th copy in `b`. The
/// result lies on the same diagonal or one past it.
template <class Position, class A, class B, class Compare>
IMPEL_INLINE position_pair<Position> balanced(const A& a, const B& b, Position b_count, position_pair<Position> at,
                                              const Compare& before) {
  // A merge takes equal keys from `a` first, so only b(at.b) can have a match on the other side of the split.
  if (at.b == b_count) return at;
  auto&& key = b(at.b);
  const Position a_copies = detail::gallop(at.a, [&](Position k) {
    auto&& other = a(at.a - 1 - k);
    return !before(other, key);
  });
  if (a_copies == 0) return at;
  const Position b_copies = detail::gallop(at.b, [&](Position k) {
    auto&& other = b(at.b - 1 - k);
    return !before(other, key);
  });
  if (b_copies >= a_copies) return at;
  // Trade copies from `a` for later ones from `b` until both sides have as many, or `b` has no more.
  const Position wanted = (a_copies - b_copies + 1) / 2;
  const Position taken = 1 + detail::gallop(detail::min(wanted, b_count - at.b) - 1, [&](Position k) {
                           auto&& other = b(at.b + 1 + k);
                           return !before(key, other);
                         });
  return {at.a - detail::min(taken, a_copies - b_copies - taken), at.b + taken};
}

/// The split for set operations: the merge-path split at `diagonal`, adjusted by `balanced`.
template <class Position, class A, class B, class Compare>
IMPEL_INLINE position_pair<Position> balanced_path(const A& a, Position a_count, const B& b, Position b_count,
                                                   Position diagonal, const Compare& before) {
  const Position from_a = detail::merge_path(a, a_count, b, b_count, diagonal, before);
  return detail::balanced(a, b, b_count, position_pair<Position>{from_a, diagonal - from_a}, before);
}

/// Which elements a set operation keeps. Of a matched pair it keeps the one from the first range.
template <bool OnlyInFirst, bool OnlyInSecond, bool InBoth>
struct set_rule {
  static constexpr bool keeps_only_in_first = OnlyInFirst;
  static constexpr bool keeps_only_in_second = OnlyInSecond;
  static constexpr bool keeps_in_both = InBoth;
};
using union_rule = set_rule<true, true, true>;
using intersection_rule = set_rule<false, false, true>;
using difference_rule = set_rule<true, false, false>;
using symmetric_difference_rule = set_rule<true, true, false>;

}  // namespace detail
IMPEL_NAMESPACE_END
