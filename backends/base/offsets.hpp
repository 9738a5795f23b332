// The offsets that cut a range into segments, and how work on those is shared out.
//
// Segments and elements lie on one path, as in a merge: segment s is at offsets(s) + s, and its elements follow. Equal
// shares of that path are equal work, for any mix of lengths.
#pragma once

#include "merge_path.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Reads are clamped to the range, so that no offsets, however wrong, lead outside it.
template <class Source>
struct segment_offsets {
  Source source;
  index count;  // of segments
  index n;      // of elements

  IMPEL_INLINE index operator()(index s) const { return detail::clamp<index>(static_cast<index>(source(s)), 0, n); }
  IMPEL_INLINE position_pair<index> bounds(index s) const {
    const index first = (*this)(s);
    return {first, detail::max(first, (*this)(s + 1))};
  }

  /// Whether offset s, of count + 1, is out of the range or below its predecessor.
  IMPEL_INLINE bool is_wrong(index s) const {
    const auto own = static_cast<index>(source(s));
    return own > n || own < (s == 0 ? 0 : static_cast<index>(source(s - 1)));
  }

  IMPEL_INLINE index path_length() const { return n + count + 1; }
  IMPEL_INLINE bool starts_before(index place, index s) const { return s < count && (*this)(s) + s < place; }

  /// The first segment at `place` or later lies within these.
  IMPEL_INLINE position_pair<index> candidates(index place) const {
    return {detail::clamp<index>(place - n, 0, count), detail::min(place, count)};
  }
  IMPEL_INLINE index first_from(index place) const {
    const position_pair<index> among = candidates(place);
    return detail::bisect(among.a, among.b, [&](index s) { return starts_before(place, s); });
  }
};

/// How every backend folds a segment, so that the bits depend on nothing but its elements: a short one from the left,
/// and any other as the reduction of the reductions of its pieces, each in the order of tree_order.hpp.
template <class T>
struct reduced_segment {
  static constexpr index longest_sequential = 64;
  static constexpr index piece_length = 1024 * detail::ceil_power_of_two(detail::divide_up<index>(sizeof(T), 64));

  index number;
  position_pair<index> bounds;

  IMPEL_INLINE index length() const { return bounds.b - bounds.a; }
  IMPEL_INLINE bool is_short() const { return length() <= longest_sequential; }
  IMPEL_INLINE index pieces() const { return detail::divide_up(length(), piece_length); }
  IMPEL_INLINE index piece_start(index k) const { return bounds.a + k * piece_length; }
  IMPEL_INLINE index piece_size(index k) const { return detail::min(bounds.b - piece_start(k), index{piece_length}); }

  /// How many pieces start before a place on the path.
  IMPEL_INLINE index pieces_before(index place) const {
    return detail::divide_up(detail::clamp<index>(place - bounds.a - number, 0, length()), piece_length);
  }

  /// A number below most_long_segments(n) that no other segment of several pieces has. Its pieces' totals go from twice
  /// that on.
  IMPEL_INLINE index long_segment_number() const { return bounds.a / piece_length; }
  static index most_long_segments(index n) { return n / piece_length + 1; }
};

/// The source that says whether offset s is wrong.
template <class Offsets>
struct wrong_offsets {
  Offsets offsets;
  IMPEL_INLINE bool operator()(index s) const { return offsets.is_wrong(s); }
};

}  // namespace detail
IMPEL_NAMESPACE_END
