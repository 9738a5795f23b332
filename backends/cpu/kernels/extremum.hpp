// min_element, max_element and minmax_element of a tile, on one thread.
//
// Numbers in their natural order go at the speed of a vectorised minimum. A first pass finds the extreme value and the
// block that holds it, and a second pass searches only that block for the position. Anything else takes a running
// minimum, which seldom changes and so predicts well. In a reduction tree, each comparison would be a coin toss.
#pragma once

#include <limits>

#include "../../base/key_encoding.hpp"
#include "../../base/known_operators.hpp"
#include "../../base/views.hpp"
#include "../runtime/worker_pool.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

template <class T, class Source, class Op>
inline constexpr bool is_extremum_v = false;
template <class T, class Values, class Compare>
inline constexpr bool
    is_extremum_v<known::located<T>, mapped<known::locate<T>, indices, Values>, known::arg_min<Compare>> =
        is_radix_key_v<T> && (std::is_same_v<Compare, known::less> || std::is_same_v<Compare, known::greater>);
template <class T, class Values>
inline constexpr bool is_extremum_v<known::extremes<T>, mapped<known::locate_twice<T>, indices, Values>,
                                    known::arg_min_max<known::less>> = is_radix_key_v<T>;

/// The first minimum of `size` elements, where `size` is a power of two. Returns nothing if there are too few, or if
/// one is a NaN, since the answer then depends on the order of the comparisons. The caller falls back to the reduction
/// tree.
template <class T, class Values, class Compare>
maybe<known::located<T>> extremum(const mapped<known::locate<T>, indices, Values>& source,
                                  known::arg_min<Compare> /*op*/, index first, index size) {
  constexpr int block = tuning::extremum::block;
  if (size < block) return {};
  // Compilers vectorise a minimum of integers but not one of floats, so the values are encoded as radix keys.
  using encoder =
      arithmetic_encoder<T, std::is_same_v<Compare, known::less> ? direction::ascending : direction::descending>;
  using bits = typename encoder::bits;
  constexpr bits top = std::numeric_limits<bits>::max();
  const Values values = detail::view_at<1>(source.sources);
  const auto key_at = [&](index i) { return encoder{}(static_cast<T>(values(i))); };

  // Phase 1: find the least key, and the first block that holds it.
  bits least = top;
  bits greatest = 0;
  index position = first;
  for (index start = first; start < first + size; start += block) {
    bits least_here = top;
    for (int k = 0; k < block; ++k) {
      const bits key = key_at(start + k);
      least_here = detail::min(least_here, key);
      greatest = detail::max(greatest, key);
    }
    position = least_here < least ? start : position;
    least = detail::min(least, least_here);
  }
  // A NaN is encoded outside the two infinities.
  if constexpr (std::is_floating_point_v<T>) {
    const bits plus_infinity = encoder{}(std::numeric_limits<T>::infinity());
    const bits minus_infinity = encoder{}(-std::numeric_limits<T>::infinity());
    if (least < detail::min(plus_infinity, minus_infinity)) return {};
    if (greatest > detail::max(plus_infinity, minus_infinity)) return {};
  }
  // Phase 2: find its position in that block.
  const index last = position + block - 1;
  while (position < last && key_at(position) != least) ++position;
  return source(position);
}

/// The first minimum and the first maximum. It also returns nothing if the elements would not stay in the cache.
template <class T, class Values>
maybe<known::extremes<T>> extremum(const mapped<known::locate_twice<T>, indices, Values>& source,
                                   known::arg_min_max<known::less> /*op*/, index first, index size) {
  if (size * index{sizeof(T)} > tuning::extremum::max_reread_bytes) return {};
  const auto located = detail::map_over(known::locate<T>{}, indices{}, detail::view_at<1>(source.sources));
  const auto least = cpu::extremum(located, known::arg_min<known::less>{}, first, size);
  if (!least) return {};
  return known::extremes<T>{*least, *cpu::extremum(located, known::arg_min<known::greater>{}, first, size)};
}

// ---- The running minimum.

/// Calls update(item, position) in order for each element of `part` for which improves(item) holds.
///
/// Numbers are first tested a block at a time, which vectorises. The test would be wasted while improvements are
/// frequent, so it resumes only after a block without any.
template <class T, class Values, class Improves, class Update>
void for_each_improvement(const Values& values, range part, const Improves& improves, const Update& update) {
  const auto visit = [&](range items) {
    bool has_improved = false;
    for (index i = items.first; i < items.last; ++i) {
      T item = values(i);
      if (IMPEL_EXPECT(improves(item), 0)) {
        update(item, i);
        has_improved = true;
      }
    }
    return has_improved;
  };
  if constexpr (std::is_arithmetic_v<T>) {
    constexpr int block = tuning::extremum::tested_block;
    const auto any_improves = [&](index first) {
      unsigned_of<sizeof(T)> found = 0;
      for (int k = 0; k < block; ++k) {
        T item = values(first + k);
        found |= improves(item) ? 1 : 0;
      }
      return found != 0;
    };
    for (bool has_improved = true; part.size() >= block; part.first += block) {
      has_improved = (has_improved || any_improves(part.first)) && visit({part.first, part.first + block});
    }
  }
  visit(part);
}

template <class T, class Values, class Compare>
IMPEL_NOINLINE IMPEL_FLATTEN known::located<T> running_extremum(mapped<known::locate<T>, indices, Values> source,
                                                                known::arg_min<Compare> op, range part) {
  slot<known::located<T>> least;
  least.put(source(part.first++));
  cpu::for_each_improvement<T>(
      detail::view_at<1>(source.sources), part, [&](T& item) { return op.before(item, least.value.value); },
      [&](const T& item, index position) { least.put(known::located<T>{item, position}); });
  return least.value;
}

template <class T, class Values, class Compare>
IMPEL_NOINLINE IMPEL_FLATTEN known::extremes<T> running_extremum(mapped<known::locate_twice<T>, indices, Values> source,
                                                                 known::arg_min_max<Compare> op, range part) {
  slot<known::located<T>> least;
  slot<known::located<T>> greatest;
  least.put(source(part.first++).least);
  greatest.put(least.value);
  const auto is_less = [&](T& item) { return op.before(item, least.value.value); };
  const auto is_greater = [&](T& item) { return op.before(greatest.value.value, item); };
  cpu::for_each_improvement<T>(
      detail::view_at<1>(source.sources), part,
      [&](T& item) { return (int{is_less(item)} | int{is_greater(item)}) != 0; },
      [&](T& item, index position) {
        if (is_less(item)) {
          least.put(known::located<T>{item, position});
        } else {
          greatest.put(known::located<T>{item, position});
        }
      });
  return {least.value, greatest.value};
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
