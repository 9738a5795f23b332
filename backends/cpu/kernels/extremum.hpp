// min_element, max_element and minmax_element of numbers, at the speed of a vectorised minimum. A first pass finds the
// extreme value and the block that holds it, and a second pass searches only that block for the position.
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

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
