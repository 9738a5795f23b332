// Which bucket a code belongs to. Top bits alone make uneven buckets of floats and of skewed keys, so the span of the
// codes is cut into equal cells, and a sample says which cells to join and which to split.
#pragma once

#include "../../range.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::seq {

/// Bounds on some codes, and whether they ascend.
struct key_summary {
  std::uint64_t least;
  std::uint64_t greatest;
  bool is_sorted;

  static key_summary empty() { return {UINT64_MAX, 0, true}; }

  void include(const key_summary& other) {
    *this = {detail::min(least, other.least), detail::max(greatest, other.greatest), is_sorted && other.is_sorted};
  }
};

class bucket_map {
  static constexpr int cell_bits = 11;
  /// However the sample errs, a bucket spans a fraction of the cells, which bounds the depth of a recursion.
  static constexpr int most_joined = 1 << (cell_bits - 4);

 public:
  static constexpr int samples_per_bucket = 16;

  /// The most buckets that a map can have, if it aims for `wanted`.
  static constexpr int max_buckets(int wanted) { return 2 * wanted + 24; }

  /// `sample` holds samples_per_bucket codes for each bucket wanted.
  bucket_map(const key_summary& codes, const std::uint64_t* sample, int wanted)
      : least_(codes.least), cell_shift_(detail::max(seq::bit_width(codes.greatest - least_) - cell_bits, 0)) {
    int hits[1 << cell_bits] = {};
    for (int k = 0; k < wanted * samples_per_bucket; ++k) ++hits[(sample[k] - least_) >> cell_shift_];

    constexpr int full = samples_per_bucket * 5 / 4;
    constexpr int crowded = samples_per_bucket * 3 / 2;
    int open_hits = 0;
    int open_cells = most_joined;
    for (std::uint64_t c = 0; c <= (codes.greatest - least_) >> cell_shift_; ++c) {
      const int split = hits[c] <= crowded ? 0 : detail::min(seq::bit_width((hits[c] - 1U) / crowded), cell_shift_);
      if (open_cells == most_joined || open_hits + hits[c] > full) {
        buckets_ += 1 << split;
        open_hits = 0;
        open_cells = 0;
      }
      open_hits += hits[c];
      ++open_cells;
      const auto first_bucket = static_cast<std::uint64_t>(buckets_ - (1 << split));
      cells_[c] = {static_cast<std::uint16_t>(first_bucket - (c << split)),
                   static_cast<std::uint8_t>(cell_shift_ - split)};
    }
  }

  int buckets() const { return buckets_; }

  /// A function from code to bucket that keeps its constants in registers.
  auto classifier() const {
    return [cells = cells_, least = least_, cell_shift = cell_shift_](std::uint64_t code) {
      const std::uint64_t offset = code - least;
      const cell& within = cells[offset >> cell_shift];
      return static_cast<std::uint16_t>(within.bias + (offset >> within.shift));
    };
  }

 private:
  struct cell {
    std::uint16_t bias;  // modulo 2^16
    std::uint8_t shift;
  };

  std::uint64_t least_;
  int cell_shift_;
  int buckets_ = 0;
  cell cells_[1 << cell_bits];
};

}  // namespace detail::seq
IMPEL_NAMESPACE_END
