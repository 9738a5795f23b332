// Many long segments in one sort: their rows are copied out with the number of their segment, which orders them first.
// Host code only.
#pragma once

#include "../../primitives/scan.hpp"
#include "sorting.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

using segment_number = std::uint32_t;

template <class Key>
struct numbered {
  segment_number segment;
  Key key;
};

template <class Compare>
struct by_segment_then {
  Compare before;

  template <class A, class B>
  IMPEL_INLINE bool operator()(A&& a, B&& b) const {
    return a.segment == b.segment ? before(a.key, b.key) : a.segment < b.segment;
  }
};

/// One word of a numbered key: the segment's number, the code of the key, or the first above the second.
template <bool WithSegment, class KeyEncoder>
struct numbered_encoder {
  static constexpr int bit_count = (WithSegment ? 32 : 0) + KeyEncoder::bit_count;
  using bits = unsigned_of<detail::divide_up(bit_count, 8)>;
  KeyEncoder encode;

  template <class Row>
  IMPEL_INLINE bits operator()(const Row& row) const {
    if constexpr (WithSegment) {
      return bits{row.segment} << KeyEncoder::bit_count | encode(row.key);
    } else {
      return encode(row.key);
    }
  }
};

struct no_bits {
  static constexpr int bit_count = 0;

  template <class Key>
  IMPEL_INLINE segment_number operator()(const Key& /*key*/) const {
    return 0;
  }
};

template <class Order>
struct numbered_order {
  using first_encoder = decltype(std::declval<const Order&>().template encoder<0>());
  static constexpr int own_words = first_encoder::bit_count <= 32 ? 0 : 1;
  static constexpr int words = own_words + Order::words;
  Order keys;

  template <int Word>
  auto encoder() const {
    if constexpr (Word < own_words) {
      return numbered_encoder<true, no_bits>{};
    } else {
      const auto encode = keys.template encoder<Word - own_words>();
      return numbered_encoder<Word == 0, std::decay_t<decltype(encode)>>{encode};
    }
  }
};

/// A list of segments, seen as one range. `ends` has their running lengths.
struct joined_segments {
  const position_pair<index>* bounds;
  const index* ends;
  index count;

  IMPEL_INLINE index segment_of(index i) const {
    return detail::bisect(index{0}, count, [&](index segment) { return ends[segment] <= i; });
  }
  IMPEL_INLINE index position_of(index i, index segment) const { return bounds[segment].b - (ends[segment] - i); }
};

struct length_between {
  IMPEL_INLINE index operator()(const position_pair<index>& bounds) const { return bounds.b - bounds.a; }
};

template <class Keys, class Values>
struct segment_copies {
  using row = numbered<value_t<Keys>>;
  static constexpr bool has_values = !is_discard_v<Values>;

  joined_segments joined;
  Keys keys;
  Values values;
  room_for_t<span<row>> key_copies;
  std::conditional_t<has_values, room_for_t<std::conditional_t<has_values, Values, Keys>>, discard> value_copies;
};

template <class Copies>
struct copy_segments_out {
  Copies rows;

  IMPEL_INLINE void operator()(index i) const {
    const index segment = rows.joined.segment_of(i);
    const index position = rows.joined.position_of(i, segment);
    rows.key_copies(i, typename Copies::row{static_cast<segment_number>(segment), rows.keys(position)});
    if constexpr (Copies::has_values) rows.value_copies(i, rows.values(position));
  }
};

template <class Copies>
struct copy_segments_back {
  Copies rows;

  IMPEL_INLINE void operator()(index i) const {
    const index position = rows.joined.position_of(i, rows.key_copies(i).segment);
    rows.keys(position, rows.key_copies(i).key);
    if constexpr (Copies::has_values) rows.values(position, rows.value_copies(i));
  }
};

/// Sorts each of `count` segments, which have `n` rows in all.
template <class Backend, class Keys, class Values, class Compare>
void sort_segments_together(const Backend& backend, const span<position_pair<index>>& bounds, index count, index n,
                            const Keys& keys, const Values& values, const Compare& before) {
  using copies = segment_copies<Keys, Values>;
  using key = value_t<Keys>;
  span<index> ends{};
  copies rows{{}, keys, values, {}, {}};
  const workspace space(backend, [&](arena& room) {
    ends.data = room.take<index>(count);
    rows.key_copies = detail::take_room_for(room, span<numbered<key>>{}, n);
    if constexpr (copies::has_values) rows.value_copies = detail::take_room_for(room, values, n);
  });
  rows.joined = {bounds.data, ends.data, count};
  primitives::scan(backend, count, detail::map_over(length_between{}, bounds), maybe<index>(), known::plus{},
                   inclusive{}, ends);

  const auto order = [&] {
    if constexpr (radix_order<Compare, key>::exists) {
      return numbered_order<decltype(detail::lower_order<key>(backend, before))>{
          detail::lower_order<key>(backend, before)};
    } else {
      return compared_order<by_segment_then<function_for<Backend, bool, Compare>>>{{{before}}};
    }
  }();
  detail::occupy(backend, n, rows.key_copies, [&] {
    detail::occupy(backend, n, rows.value_copies, [&] {
      primitives::for_each_index(space.without_waiting(), n, copy_segments_out<copies>{rows});
      detail::sort_pairs(backend, n, rows.key_copies, rows.value_copies, order);
      primitives::for_each_index(backend, n, copy_segments_back<copies>{rows});
    });
  });
}

}  // namespace detail
IMPEL_NAMESPACE_END
