// Guesses from a sample which digits a radix sort should count, as the first step of plan.hpp.
//
// Shared-memory atomics limit the speed of the histograms, so it pays to count few digits. They end at the highest bit
// that varies in the sample, and if the keys look evenly spread, they are only those that the hybrid sort will need.
// Each thread samples one key. All blocks read the same keys, so they all agree.
#pragma once

#include "digits.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN
namespace radix {

struct digit_guess {
  digit_layout layout;
  linear_code linear{};
};

/// A block's guess. The object lives in shared memory.
template <class Encoder>
class digit_guesser {
  using config = tuning::radix_histogram;
  using code = code_t<Encoder>;
  static constexpr int threads = config::threads;
  static constexpr int log_sample_bins = 6;
  static constexpr int sample_bins = 1 << log_sample_bins;

 public:
  /// The hybrid sort's buckets should have at most `bucket_size` keys.
  template <class Group, class Keys>
  IMPEL_KERNEL_CODE digit_guess operator()(const Group& group, index n, const Keys& keys, const Encoder& encode,
                                           float bucket_size) {
    // So many buckets would be needed if the keys were spread perfectly.
    const float even_buckets = static_cast<float>(n) / bucket_size;
    // The sample is stratified, and each warp's part of it spans the whole input.
    const int stratum = group.lane() * (threads / Group::width) + group.warp();
    const index position = (stratum * n + radix::random_below(n, stratum)) / threads;
    if (group.rank() < sample_bins) counts_[group.rank()] = 0;
    if (group.rank() == 0) sharing_ = 0;
    if constexpr (may_use_linear_code_v<Encoder>) {
      return guess_linear(group, keys(position), encode, even_buckets);
    } else if constexpr (std::is_floating_point_v<value_t<Keys>>) {
      // There are always a few keys far smaller than the rest, whose exponents a small sample would miss.
      return {all_bytes()};
    } else {
      return {guess_bits(group, encode(keys(position)), encode(keys(0)), even_buckets)};
    }
  }

 private:
  struct sample_histogram {
    std::uint32_t in_upper_half = 0;
    std::uint32_t used_bins = 0;
    std::uint32_t largest = 0;
  };

  static IMPEL_KERNEL_CODE digit_layout all_bytes() { return digit_layout::covering(Encoder::bit_count); }

  /// Divides the bits that so many buckets need equally among the passes.
  template <class Group>
  static IMPEL_KERNEL_CODE digit_layout top_digits(const Group& /*group*/, int bits, float buckets) {
    const int needed = Group::highest_bit(static_cast<std::uint32_t>(buckets) | 1) + 1;
    const int passes = detail::divide_up(needed, digit_bits);
    const int width = passes == 1 ? digit_bits : detail::max(detail::divide_up(needed, passes), config::min_width);
    return {bits, detail::max(passes, 2), width};
  }

  /// The greatest `own` of the block. It has only one barrier, so each call needs its own `row` of shared memory.
  template <class Group>
  IMPEL_KERNEL_CODE code block_max(const Group& group, int row, code own) {
    own = group.warp_max(own);
    if (group.lane() == 0) of_warp_[row][group.warp()] = own;
    group.sync();
    for (int warp = group.lane(); warp < threads / Group::width; warp += Group::width) {
      own = detail::max(own, of_warp_[row][warp]);
    }
    return group.warp_max(own);
  }

  /// Counts the sample by the top of the low `bits` bits of its codes.
  template <class Group>
  IMPEL_KERNEL_CODE sample_histogram count_sample(const Group& group, code own, int bits) {
    group.add_shared(counts_ + (own >> (bits - log_sample_bins)) % sample_bins, 1);
    group.sync();
    sample_histogram part;
    for (int bin = group.lane(); bin < sample_bins; bin += Group::width) {
      part.in_upper_half += bin >= sample_bins / 2 ? counts_[bin] : 0;
      part.used_bins += counts_[bin] > 0 ? 1 : 0;
      part.largest = detail::max(part.largest, counts_[bin]);
    }
    return {group.warp_sum(part.in_upper_half), group.warp_sum(part.used_bins), group.warp_max(part.largest)};
  }

  template <class Group>
  IMPEL_KERNEL_CODE digit_layout guess_bits(const Group& group, code own, code reference, float even_buckets) {
    // Find the highest bit that varies. Unless it splits the sample fairly evenly, the input probably has keys that
    // differ in higher bits.
    const int bits = Group::highest_bit(static_cast<code>(block_max(group, 0, own ^ reference) | (bins - 1))) + 1;
    const sample_histogram sample = count_sample(group, own, bits);
    if (detail::min(sample.in_upper_half, threads - sample.in_upper_half) < config::min_split) return all_bytes();

    // Count only the top digits if the keys look even.
    const digit_layout all_digits = digit_layout::covering(bits);
    if (sample.used_bins < sample_bins / 2 || sample.largest * sample.used_bins > config::max_unevenness * threads) {
      return all_digits;
    }
    const digit_layout top = top_digits(group, bits, even_buckets * sample_bins / static_cast<float>(sample.used_bins));
    return top.count < all_digits.count ? top : all_digits;
  }

  template <class Group>
  IMPEL_KERNEL_CODE digit_guess guess_linear(const Group& group, float own, const Encoder& encode, float even_buckets) {
    // Keys with short mantissas, such as small whole numbers, take few passes of the LSD sort anyway.
    if (block_max(group, 0, detail::bit_cast<std::uint32_t>(own) & 0xffff) == 0) return {all_bytes()};

    // Fit the code to the range of the sample, and leave room for the tails that it misses. The longer a tail is, the
    // more the warps' extremes differ.
    const auto end_of_range = [&](int row, code flip) {
      const code of_warp = group.warp_max(encode(own) ^ flip);
      const float outermost = encode.key_of(block_max(group, row, of_warp) ^ flip);
      const float innermost = encode.key_of(~block_max(group, row + 1, ~of_warp) ^ flip);
      return outermost + (outermost - innermost);
    };
    const float first = end_of_range(1, ~code{0});
    const linear_code linear = linear_code::between(first, end_of_range(3, 0));
    if (!linear.is_used()) return {all_bytes()};

    // Count the keys that share their bucket with another lane's, if two passes make the buckets.
    constexpr int bucket_bits = 2 * digit_bits;
    const std::uint32_t bucket = linear(own) >> (linear_code::bit_count - bucket_bits);
    const auto peers =
        group.template match<digit_bits>(bucket / bins) & group.template match<digit_bits>(bucket % bins);
    if (Group::popcount(peers) > 1) group.add_shared(&sharing_, 1);
    const sample_histogram sample = count_sample(group, linear(own), linear_code::bit_count);

    // The buckets will be too large if many keys share one, or if a bin of the sample is too full. In a small sample
    // the fullest bin is partly so by chance, and so its count is discounted.
    const float average_fill = even_buckets * static_cast<float>(sharing_) / (threads * (Group::width - 1));
    const float buckets =
        even_buckets * static_cast<float>(sample.largest * sample_bins) / threads * config::fullest_bin_discount;
    const bool has_duplicates =
        sharing_ > config::max_sharing_by_chance && average_fill > tuning::radix_buckets::max_average_fill;
    if (has_duplicates || buckets >= 1 << bucket_bits) return {all_bytes()};
    return {top_digits(group, linear_code::bit_count, buckets), linear};
  }

  static constexpr int rows = may_use_linear_code_v<Encoder> ? 5 : 1;  // one for each call of block_max
  code of_warp_[rows][threads / 16];
  std::uint32_t sharing_;  // the keys of the sample that share a bucket
  std::uint32_t counts_[sample_bins];
};

}  // namespace radix
IMPEL_TUNED_NAMESPACE_END
