// How the elements are distributed over the ranks.
#pragma once

#include <numeric>

#include "../columns.hpp"
#include "communicator.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::mpi {

/// The boundaries of consecutive ranges: range k is [bounds[k], bounds[k + 1]).
using bounds = std::vector<index>;

inline bounds bounds_of_lengths(const std::vector<index>& lengths) {
  bounds ends(lengths.size() + 1);
  std::partial_sum(lengths.begin(), lengths.end(), ends.begin() + 1);
  return ends;
}

/// Divides `total` elements into one share for each rank. The lengths differ by at most one, and the longer ones come
/// first.
inline bounds even_bounds(index total, int ranks) {
  bounds even(static_cast<std::size_t>(ranks) + 1);
  for (int r = 0; r <= ranks; ++r) even[r] = total / ranks * r + detail::min<index>(r, total % ranks);
  return even;
}

/// The current distribution (`present`) and the even one that is wanted. `share` is this rank's length in the even one.
struct distribution {
  index length = 0;  // on this rank
  bounds present;
  bounds even;
  index share;

  template <class... Tables>
  explicit distribution(const communicator& ranks, Tables&... tables) {
    ranks.together([&] { length = mpi::common_length(tables...); });
    present = mpi::bounds_of_lengths(ranks.gather(length));
    even = mpi::even_bounds(present.back(), ranks.size());
    share = even[ranks.rank() + 1] - even[ranks.rank()];
  }

  /// Returns where to split this rank's elements to reach the even distribution without reordering them.
  bounds splits_by_position(int rank) const {
    bounds splits = even;
    for (index& split : splits) split = detail::clamp<index>(split - present[rank], 0, length);
    return splits;
  }
};

}  // namespace detail::mpi
IMPEL_NAMESPACE_END
