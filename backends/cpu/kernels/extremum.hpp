// The least and greatest of numbers, at the speed of a vector minimum: the position is sought in one block only.
#pragma once

#include <limits>

#include "../../base/key_encoding.hpp"
#include "../../base/known_operators.hpp"
#include "../../base/views.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

template <class T, class Source, class Op>
inline constexpr bool is_extremum_v = false;
template <class T, class Values, class Compare>
inline constexpr bool
    is_extremum_v<known::located<T>, mapped<known::locate<T>, indices, Values>, known::earliest_least<Compare>> =
        is_radix_key_v<T> && (std::is_same_v<Compare, known::less> || std::is_same_v<Compare, known::greater>);
template <class T, class Values>
inline constexpr bool is_extremum_v<known::extremes<T>, mapped<known::locate_twice<T>, indices, Values>,
                                    known::earliest_extremes<known::less>> = is_radix_key_v<T>;

/// The earliest least of `size` elements, a power of two. Nothing if they are too few, or if a NaN is among them: the
/// answer then depends on the order of the comparisons.
template <class T, class Values, class Compare>
maybe<known::located<T>> extremum(const mapped<known::locate<T>, indices, Values>& source,
                                  known::earliest_least<Compare> /*op*/, index first, index size) {
  constexpr int block = 512;
  if (size < block) return {};
  // Compilers vectorise a minimum of integers, but not one of floats.
  using encoder =
      arithmetic_encoder<T, std::is_same_v<Compare, known::less> ? direction::ascending : direction::descending>;
  using bits = typename encoder::bits;
  constexpr bits top = std::numeric_limits<bits>::max();
  const Values values = detail::view_at<1>(source.sources);
  const auto code_at = [&](index i) { return encoder{}(static_cast<T>(values(i))); };

  bits least = top;
  bits greatest = 0;
  index position = first;
  for (index start = first; start < first + size; start += block) {
    bits least_here = top;
    for (int k = 0; k < block; ++k) {
      const bits code = code_at(start + k);
      least_here = detail::min(least_here, code);
      greatest = detail::max(greatest, code);
    }
    position = least_here < least ? start : position;
    least = detail::min(least, least_here);
  }
  if constexpr (std::is_floating_point_v<T>) {
    const bits plus_infinity = encoder{}(std::numeric_limits<T>::infinity());
    const bits minus_infinity = encoder{}(-std::numeric_limits<T>::infinity());
    if (least < detail::min(plus_infinity, minus_infinity)) return {};
    if (greatest > detail::max(plus_infinity, minus_infinity)) return {};
  }
  const index last = position + block - 1;
  while (position < last && code_at(position) != least) ++position;
  return source(position);
}

/// Both at once. It also declines elements too many to be still in the cache for the second search.
template <class T, class Values>
maybe<known::extremes<T>> extremum(const mapped<known::locate_twice<T>, indices, Values>& source,
                                   known::earliest_extremes<known::less> /*op*/, index first, index size) {
  if (size * index{sizeof(T)} > 64 << 10) return {};
  const auto located = detail::map_over(known::locate<T>{}, indices{}, detail::view_at<1>(source.sources));
  const auto least = cpu::extremum(located, known::earliest_least<known::less>{}, first, size);
  if (!least) return {};
  return known::extremes<T>{*least, *cpu::extremum(located, known::earliest_least<known::greater>{}, first, size)};
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
