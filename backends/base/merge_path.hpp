// Where to cut two sorted ranges so that the pieces can be merged, or combined as sets, independently.
// Green, McColl and Bader, "GPU merge path" (2012); the balanced path is Baxter's.
#pragma once

#include "integers.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The first position in [low, high) where `holds` is false, given that it is true before and false after.
template <class Position, class Predicate>
IMPEL_INLINE Position first_failure(Position low, Position high, const Predicate& holds) {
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

/// How many of the first `diagonal` elements of the stable merge come from `a`. In bounds for any comparator.
template <class Position, class A, class B, class Compare>
IMPEL_INLINE Position merge_path(const A& a, Position a_count, const B& b, Position b_count, Position diagonal,
                                 const Compare& before) {
  return detail::first_failure(detail::larger<Position>(0, diagonal - b_count), detail::smaller(diagonal, a_count),
                               [&](Position i) {
                                 auto&& left = a(i);
                                 auto&& right = b(diagonal - 1 - i);
                                 return !before(right, left);
                               });
}

template <class Position>
struct cut {
  Position a;
  Position b;
};

/// A cut that never parts the k-th copy of a key in `a` from the k-th copy in `b`. It lies on `diagonal` or one past it.
template <class Position, class A, class B, class Compare>
IMPEL_INLINE cut<Position> balanced_path(const A& a, Position a_count, const B& b, Position b_count, Position diagonal,
                                         const Compare& before) {
  const Position i = detail::merge_path(a, a_count, b, b_count, diagonal, before);
  const Position j = diagonal - i;
  // A merge takes equal keys from `a` first, so only b[j] can have a partner on the other side of the cut.
  if (i == 0 || j == b_count) return {i, j};
  auto&& key = b(j);
  const auto a_is_less = [&](Position k) {
    auto&& other = a(k);
    return before(other, key);
  };
  if (a_is_less(i - 1)) return {i, j};

  const Position a_run = detail::first_failure<Position>(0, i - 1, a_is_less);
  const Position b_run = detail::first_failure<Position>(0, j, [&](Position k) {
    auto&& other = b(k);
    return before(other, key);
  });
  // Share the copies before the diagonal evenly, as far as each side has them.
  const Position copies = (i - a_run) + (j - b_run);
  const Position half = (copies + 1) / 2;
  if (j - b_run >= half) return {i, j};
  const Position b_end = detail::first_failure(j + 1, detail::smaller(b_count, b_run + half), [&](Position k) {
    auto&& other = b(k);
    return !before(key, other);
  });
  return {a_run + detail::larger(half, b_end - b_run < half ? copies - (b_end - b_run) : 0), b_end};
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
