// The offsets that divide a range into segments, and the load balancing of work on those segments.
//
// Segment starts and elements are laid on one merge path: segment s is at offsets(s) + s, and its elements follow it.
// Equal partitions of that path are equal amounts of work, for any mix of segment lengths.
#pragma once

#include "merge_path.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The offsets of `count` segments. Each is clamped to [0, n], so invalid offsets cannot cause an access out of bounds.
template <class Source>
struct segment_offsets {
  Source source;
  index count;  // the number of segments
  index n;      // the number of elements

  IMPEL_INLINE index operator()(index s) const { return detail::clamp<index>(static_cast<index>(source(s)), 0, n); }
  IMPEL_INLINE position_pair<index> bounds(index s) const {
    const index first = (*this)(s);
    return {first, detail::max(first, (*this)(s + 1))};
  }

  /// Whether offset s (there are count + 1) is out of range or less than its predecessor.
  IMPEL_INLINE bool is_wrong(index s) const {
    const auto own = static_cast<index>(source(s));
    return own > n || own < (s == 0 ? 0 : static_cast<index>(source(s - 1)));
  }

  IMPEL_INLINE index path_length() const { return n + count + 1; }
  IMPEL_INLINE bool starts_before(index place, index s) const { return s < count && (*this)(s) + s < place; }

  /// Bounds on the number of the first segment that starts at path position `place` or later.
  IMPEL_INLINE position_pair<index> candidates(index place) const {
    return {detail::clamp<index>(place - n, 0, count), detail::min(place, count)};
  }
  /// The first segment that starts at path position `place` or later.
  IMPEL_INLINE index first_from(index place) const {
    const position_pair<index> among = candidates(place);
    return detail::bisect(among.a, among.b, [&](index s) { return starts_before(place, s); });
  }
};

/// Fixes the order in which every backend reduces a segment, so that the result's bits depend only on its elements. A
/// short segment is reduced from left to right. A longer one is divided into pieces; each piece is reduced, and then
/// the pieces' totals, both in the order of tree_order.hpp.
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

  /// The number of pieces that start before path position `place`.
  IMPEL_INLINE index pieces_before(index place) const {
    return detail::divide_up(detail::clamp<index>(place - bounds.a - number, 0, length()), piece_length);
  }

  /// An identifier below most_long_segments(n) that is unique among segments of more than one piece. The totals of this
  /// segment's pieces are stored from index 2 * long_segment_number() on.
  IMPEL_INLINE index long_segment_number() const { return bounds.a / piece_length; }
  static index most_long_segments(index n) { return n / piece_length + 1; }
};

/// A source whose element s is true if offset s is invalid.
template <class Offsets>
struct wrong_offsets {
  Offsets offsets;
  IMPEL_INLINE bool operator()(index s) const { return offsets.is_wrong(s); }
};

}  // namespace detail
IMPEL_NAMESPACE_END
