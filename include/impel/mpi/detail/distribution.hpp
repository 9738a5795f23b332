// How rows are spread over the ranks.
#pragma once

#include <numeric>

#include "../columns.hpp"
#include "communicator.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::mpi {

/// Stretch k is from bounds[k] to bounds[k + 1].
using bounds = std::vector<index>;

inline bounds bounds_of_lengths(const std::vector<index>& lengths) {
  bounds ends(lengths.size() + 1);
  std::partial_sum(lengths.begin(), lengths.end(), ends.begin() + 1);
  return ends;
}

/// Shares that differ by at most one, the longer ones first.
inline bounds even_bounds(index total, int ranks) {
  bounds even(static_cast<std::size_t>(ranks) + 1);
  for (int r = 0; r <= ranks; ++r) even[r] = total / ranks * r + detail::min<index>(r, total % ranks);
  return even;
}

/// Where rows are, and where they should be.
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

  /// The cuts of this rank's rows that even out the shares in the present order.
  bounds cuts_by_position(int rank) const {
    bounds cuts = even;
    for (index& cut : cuts) cut = detail::clamp<index>(cut - present[rank], 0, length);
    return cuts;
  }
};

}  // namespace detail::mpi
IMPEL_NAMESPACE_END
