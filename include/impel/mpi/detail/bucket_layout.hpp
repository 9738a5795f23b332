// Where the buckets of a sort lie in a rank's outbox, and in the sorted rows of all ranks.
#pragma once

#include <algorithm>

#include "../../detail/primitives/workers.hpp"
#include "distribution.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::mpi {

struct bucket_layout {
  bounds own;
  bounds all;

  /// Past the last bucket there are only empty ones.
  static seq::range at(const bounds& buckets, std::size_t k) {
    return k + 1 < buckets.size() ? seq::range{buckets[k], buckets[k + 1]} : seq::range{buckets.back(), buckets.back()};
  }

  std::size_t holding(index row) const { return std::upper_bound(all.begin(), all.end(), row) - all.begin() - 1; }

  /// Skewed keys leave runs of nearly empty buckets, and every rank's tables grow with the most that one share has.
  void join_small_neighbours() {
    const index small = all.back() / static_cast<index>(2 * all.size());
    std::size_t kept = 1;
    for (std::size_t k = 1; k < all.size(); ++k) {
      if (k + 1 < all.size() && all[k + 1] - all[kept - 1] <= small) continue;
      own[kept] = own[k];
      all[kept++] = all[k];
    }
    own.resize(kept);
    all.resize(kept);
  }

  /// Cuts the outbox into a piece for each bucket of each share, given the `cuts` at the ends of the shares.
  bounds pieces(const bounds& shares, const bounds& cuts) const {
    std::size_t most = 0;
    for (std::size_t r = 1; r < shares.size(); ++r) most = std::max(most, holding(shares[r]) - holding(shares[r - 1]));
    bounds sent = {0};
    for (std::size_t r = 1; r < shares.size(); ++r) {
      const std::size_t first = holding(shares[r - 1]);
      for (std::size_t k = first; k < first + most; ++k) {
        sent.push_back(detail::clamp(at(own, k).last, cuts[r - 1], cuts[r]));
      }
      sent.push_back(cuts[r]);
    }
    return sent;
  }
};

}  // namespace detail::mpi
IMPEL_NAMESPACE_END
