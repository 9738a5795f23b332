// Decides how many of the top digits the hybrid radix sort must sort, for its buckets to fit in shared memory.
//
// A bucket is the set of keys that agree in those digits. With one digit, the histogram gives the size of the largest
// bucket exactly. With more, the size is estimated as if the digits were independent, and a sample of the keys tests
// that assumption. One block runs this, as a step of plan.hpp.
#pragma once

#include "histogram.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN
namespace radix {

/// The default, with no passes, means that every digit is to be sorted.
struct bucket_choice {
  int passes = 0;
  int first_digit = 0;
  int unsorted_bits = 0;
  float largest_bucket = 0;
};

template <class Keys, class Encoder>
struct bucket_estimator {
  using config = tuning::radix_buckets;
  using layout = typename digit_histogram<Keys, Encoder>::layout;
  static constexpr int threads = digit_histogram<Keys, Encoder>::threads;
  static constexpr int digits = digits_v<Encoder>;
  static constexpr int samples = 2048;
  static constexpr int slots = 2 * samples;

  /// A hash table of the buckets of the sampled keys.
  struct storage {
    std::uint32_t counts[slots];
    std::uint32_t first_bucket[slots];  // the first one that hashed to each slot
    std::uint32_t collisions;
  };

  encoded_keys<Keys, Encoder> codes;
  int capacity;  // of a bucket

  /// Chooses the fewest top digits whose buckets fit, provided that this is faster than sorting all digits.
  template <class Group>
  IMPEL_KERNEL_CODE bucket_choice operator()(const Group& group, storage& shared, const digit_statistics* statistics,
                                             const layout& counted) const {
    const index n = codes.n;
    int varying = 0;
    IMPEL_UNROLL
    for (int number = 0; number < digits; ++number) varying += statistics[number].largest_bin < n ? 1 : 0;
    // Sorting the buckets takes about as long as one pass. It also replaces the copy that an odd number of passes would
    // need, so then it pays to save one pass, and otherwise two.
    const int most_passes = varying - 1 - (varying + 1) % 2;

    const float one_key = 1 / static_cast<float>(n);  // as a fraction of the input
    const float safe_size = config::max_fill * static_cast<float>(capacity);
    bucket_choice choice{0, 0, 0, static_cast<float>(n)};
    float top_bin_fraction = 1;
    bool has_groups = true;
    IMPEL_NO_UNROLL
    for (int number = digits - 1; number >= detail::max(counted.first_counted, 1) && choice.passes < most_passes;
         --number) {
      const index largest_bin = statistics[number].largest_bin;
      if (largest_bin == n) continue;
      choice = {choice.passes + 1, number, digit::at(number, counted.offset).shift,
                choice.largest_bucket * one_key * static_cast<float>(largest_bin)};
      has_groups &= statistics[number].is_overdispersed;
      if (choice.passes == 1) {
        if (largest_bin <= capacity) return choice;
        top_bin_fraction = choice.largest_bucket * one_key;
        continue;
      }
      // Groups of equal or close keys crowd the bins of the interpolation sort, unless so few bits are left that it
      // spreads them by position. The buckets then cost more than the two passes that they would save.
      if (has_groups && varying - choice.passes <= 2 && choice.unsorted_bits > config::max_bits_with_groups) return {};
      // The more skewed the keys are, the less independent their digits tend to be.
      const bool is_skewed = counted.first_counted == 0 && top_bin_fraction > config::max_even_bin_fraction;
      const float margin = choice.passes > 2 ? config::margin_of_many_digits : is_skewed ? config::margin_if_skewed : 1;
      if (choice.largest_bucket * margin > safe_size || !sample_agrees(group, shared, choice)) continue;
      return counted.first_counted > 0 ? with_fewer_bits(choice, safe_size) : choice;
    }
    return {};
  }

 private:
  /// For uniform keys whose buckets are smaller than they need be: drops low bits from the first pass, since a pass
  /// with fewer bins writes longer runs. Small buckets fill the tiles of the bucket kernel better, but where few bits
  /// are left, keys repeat, and the interpolation sort spreads duplicates well only within large buckets.
  static IMPEL_KERNEL_CODE bucket_choice with_fewer_bits(bucket_choice choice, float safe_size) {
    const float wanted_size =
        choice.unsorted_bits <= config::max_bits_for_full_buckets ? safe_size : config::preferred_fill * safe_size;
    for (int dropped = 0; dropped < digit_bits - 2 && 2 * choice.largest_bucket <= wanted_size; ++dropped) {
      choice.largest_bucket *= 2;
      ++choice.unsorted_bits;
    }
    return choice;
  }

  /// Whether sampled keys share a bucket about as rarely as the estimate predicts, both in total and in each bucket.
  /// Clustered keys, whose digits depend on each other, fail this test.
  template <class Group>
  IMPEL_KERNEL_CODE bool sample_agrees(const Group& group, storage& shared, const bucket_choice& choice) const {
    // Take a stratified sample, and hash the bucket of each key.
    constexpr int own_samples = samples / threads;
    std::uint32_t own[own_samples];
    IMPEL_UNROLL
    for (int k = 0; k < own_samples; ++k) {
      const auto number = std::uint64_t{threads} * k + group.rank();
      const auto code = codes.sample(number << 13 | detail::scrambled(number) >> 51);
      own[k] = static_cast<std::uint32_t>(detail::scrambled(code >> choice.unsorted_bits) >> 32);
    }
    group.sync();
    for (int s = group.rank(); s < slots; s += threads) shared.counts[s] = 0;
    if (group.rank() == 0) shared.collisions = 0;
    group.sync();

    // The first bucket to reach a slot takes it. The lower half of a count finds that bucket.
    IMPEL_UNROLL
    for (const std::uint32_t bucket : own) {
      if (group.add_shared(shared.counts + bucket % slots, 1) == 0) shared.first_bucket[bucket % slots] = bucket;
    }
    group.sync();

    // Count the repeats of those buckets in the upper half. A bucket with far too many fails the test by itself.
    const float per_bucket = samples * choice.largest_bucket / static_cast<float>(codes.n);
    IMPEL_UNROLL
    for (const std::uint32_t bucket : own) {
      if (shared.first_bucket[bucket % slots] != bucket) continue;
      const std::uint32_t earlier = group.add_shared(shared.counts + bucket % slots, 1U << 16) >> 16;
      const bool is_hot = static_cast<float>(earlier) > config::max_sampled_repeats(per_bucket);
      if (earlier > 0) group.add_shared(&shared.collisions, is_hot ? slots : 1);
    }
    group.sync();
    const float allowed = config::max_sampled_collisions(samples * per_bucket / 2);
    return static_cast<float>(shared.collisions) <= detail::min(allowed, samples - 1.0F);
  }
};

}  // namespace radix
IMPEL_TUNED_NAMESPACE_END
