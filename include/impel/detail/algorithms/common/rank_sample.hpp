// A sorted sample of a range, from which to guess the element of a given rank.
#pragma once

#include <cmath>

#include "../../primitives/map.hpp"
#include "sort_by_position.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The source of one position from each of `size` equal stretches.
struct sampled_positions {
  index stretch;

  IMPEL_INLINE index operator()(index i) const {
    return i * stretch + static_cast<index>(detail::scrambled(static_cast<std::uint64_t>(i) + 1) %
                                            static_cast<std::uint64_t>(stretch));
  }
};

template <class Keys>
struct rank_sample {
  static constexpr index size = 4096;
  /// A shorter range is sorted whole.
  static constexpr index shortest_range = 8 * size;

  index n;
  selected_keys<Keys> rows;

  rank_sample(index count, const Keys& keys) : n(count), rows{keys, size} {}

  template <class Backend, class Compare>
  void take(const Backend& backend, const workspace<Backend>& space, const Compare& before) const {
    primitives::map(space.without_waiting(), size, sampled_positions{n / size}, rows);
    rows.sort(backend, space, size, before);
  }

  /// Ranks in the sample between which `rank` lies, but for about one time in a million. They may be out of its range.
  position_pair<index> bracket(index rank) const {
    const double expected = static_cast<double>(rank) / static_cast<double>(n) * size;
    const double margin = 5 * std::sqrt(expected * (1 - expected / size)) + 6;
    return {static_cast<index>(std::floor(expected - margin)), static_cast<index>(std::ceil(expected + margin))};
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
