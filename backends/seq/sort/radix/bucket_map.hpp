// The monotone map from encoded keys to the buckets of the radix sort's partition.
//
// The top bits alone would give uneven buckets for floats and for skewed keys. So the range of the keys is divided into
// equal bins, and a histogram of a sample decides which bins are joined into one bucket and which are split into
// several.
#pragma once

#include "../../range.hpp"
#include "../../tuning.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::seq {

/// Lower and upper bounds on some encoded keys, and whether the keys are sorted already.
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
  static constexpr int bin_bits = tuning::radix_sort::histogram_bits;
  /// Even with a misleading sample, a bucket spans at most a sixteenth of the bins. This bounds the recursion depth.
  static constexpr int max_joined_bins = 1 << (bin_bits - 4);

 public:
  static constexpr int samples_per_bucket = tuning::radix_sort::samples_per_bucket;

  /// The most buckets that a map can have when it aims for `wanted`.
  static constexpr int max_buckets(int wanted) { return 2 * wanted + 24; }

  /// `sample` holds samples_per_bucket encoded keys for each of the `wanted` buckets.
  bucket_map(const key_summary& keys, const std::uint64_t* sample, int wanted)
      : least_(keys.least), bin_shift_(detail::max(seq::bit_width(keys.greatest - least_) - bin_bits, 0)) {
    // Phase 1: count the samples in each bin.
    int counts[1 << bin_bits] = {};
    for (int k = 0; k < wanted * samples_per_bucket; ++k) ++counts[(sample[k] - least_) >> bin_shift_];

    // Phase 2: join bins from left to right until a bucket is full. An overfull bin becomes 2^split buckets.
    constexpr int full = tuning::radix_sort::full_bucket_samples;
    constexpr int overfull = tuning::radix_sort::overfull_bucket_samples;
    int joined_samples = 0;
    int joined_bins = max_joined_bins;
    for (std::uint64_t b = 0; b <= (keys.greatest - least_) >> bin_shift_; ++b) {
      const int split =
          counts[b] <= overfull ? 0 : detail::min(seq::bit_width((counts[b] - 1U) / overfull), bin_shift_);
      if (joined_bins == max_joined_bins || joined_samples + counts[b] > full) {
        buckets_ += 1 << split;
        joined_samples = 0;
        joined_bins = 0;
      }
      joined_samples += counts[b];
      ++joined_bins;
      const auto first_bucket = static_cast<std::uint64_t>(buckets_ - (1 << split));
      bins_[b] = {static_cast<std::uint16_t>(first_bucket - (b << split)),
                  static_cast<std::uint8_t>(bin_shift_ - split)};
    }
  }

  int buckets() const { return buckets_; }

  /// Returns the function from an encoded key to its bucket. As a closure, it keeps its constants in registers.
  auto classifier() const {
    return [bins = bins_, least = least_, bin_shift = bin_shift_](std::uint64_t key) {
      const std::uint64_t offset = key - least;
      const bin& entry = bins[offset >> bin_shift];
      return static_cast<std::uint16_t>(entry.bias + (offset >> entry.shift));
    };
  }

 private:
  /// The bucket of a key in this bin is bias + ((key - least) >> shift), modulo 2^16.
  struct bin {
    std::uint16_t bias;
    std::uint8_t shift;
  };

  std::uint64_t least_;
  int bin_shift_;
  int buckets_ = 0;
  bin bins_[1 << bin_bits];
};

}  // namespace detail::seq
IMPEL_NAMESPACE_END
