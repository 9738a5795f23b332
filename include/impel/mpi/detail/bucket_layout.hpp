// The positions of a radix sort's buckets: in this rank's send buffer (`own`), and in the sorted output of all ranks
// (`all`). A rank's share is the part of that output that it ends up with.
#pragma once

#include <algorithm>

#include "../../detail/primitives/workers.hpp"
#include "distribution.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::mpi {

struct bucket_layout {
  bounds own;
  bounds all;

  /// Returns the range of bucket k. Buckets past the last one are empty.
  static seq::range at(const bounds& buckets, std::size_t k) {
    return k + 1 < buckets.size() ? seq::range{buckets[k], buckets[k + 1]} : seq::range{buckets.back(), buckets.back()};
  }

  /// The bucket that contains a position of the sorted output.
  std::size_t bucket_of(index position) const {
    return std::upper_bound(all.begin(), all.end(), position) - all.begin() - 1;
  }

  /// Merges runs of nearly empty buckets. Skewed keys produce them, and every rank's tables grow with the largest
  /// number of buckets in any share.
  void join_small_neighbours() {
    const index few = all.back() / static_cast<index>(2 * all.size());
    std::size_t kept = 1;
    for (std::size_t k = 1; k < all.size(); ++k) {
      if (k + 1 < all.size() && all[k + 1] - all[kept - 1] <= few) continue;
      own[kept] = own[k];
      all[kept++] = all[k];
    }
    own.resize(kept);
    all.resize(kept);
  }

  /// Splits the send buffer into one piece for each bucket of each share, given the `splits` at the ends of the shares.
  bounds pieces(const bounds& shares, const bounds& splits) const {
    std::size_t most = 0;
    for (std::size_t r = 1; r < shares.size(); ++r)
      most = std::max(most, bucket_of(shares[r]) - bucket_of(shares[r - 1]));
    bounds sent = {0};
    for (std::size_t r = 1; r < shares.size(); ++r) {
      const std::size_t first = bucket_of(shares[r - 1]);
      for (std::size_t k = first; k < first + most; ++k) {
        sent.push_back(detail::clamp(at(own, k).last, splits[r - 1], splits[r]));
      }
      sent.push_back(splits[r]);
    }
    return sent;
  }
};

}  // namespace detail::mpi
IMPEL_NAMESPACE_END
