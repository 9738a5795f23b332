// Builds the histograms of all digits in one read of the keys, as the first step of plan.hpp.
//
// Shared-memory atomics limit the speed, so two kinds of digit are spared them. High digits that a sample shows to be
// constant are counted only for the keys that differ. Low digits that the hybrid sort is not expected to need are not
// counted at all.
#pragma once

#include "../../block/arrays.hpp"
#include "../../block/prefix.hpp"
#include "digits.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN
namespace radix {

/// What the planner needs to know of one digit's histogram.
struct digit_statistics {
  index largest_bin;
  int highest_varying_bit;
  /// Whether most neighbouring bins differ by far more than they would if the keys were independent draws. They do if
  /// the keys come in groups, such as duplicates: groups of k multiply the variance of a count by k.
  bool is_overdispersed;
};

template <class Keys, class Encoder>
struct digit_histogram {
  using config = tuning::radix_histogram;
  using code = typename encoded_keys<Keys, Encoder>::code;
  static constexpr int threads = config::threads;
  static constexpr int items = config::items(element_bytes_v<Keys>);
  static constexpr int tile = threads * items;
  static constexpr int digits = digits_v<Encoder>;

  /// Where the digits lie, and which of them are counted. The default counts every byte.
  struct layout {
    int offset = 0;                              // as in digit::at
    int first_counted = 0;                       // lower digits are not counted
    int first_constant = code_bytes_v<Encoder>;  // this digit and higher ones are expected to be those of `reference`
    code reference = 0;
  };

  encoded_keys<Keys, Encoder> codes;

  /// Guesses the layout from one key for each lane. All warps read the same keys, so they all agree.
  template <class Group>
  IMPEL_KERNEL_CODE layout guess_layout(const Group& group, int bucket_capacity) const {
    // Floating-point data always has a few keys far smaller than the rest, whose exponents a small sample would miss.
    if (!may_use_buckets_v<Encoder> || std::is_floating_point_v<value_t<Keys>>) return {};
    constexpr int width = Group::width;

    // Find the highest bit that varies in the sample. Unless it splits the sample fairly evenly, the input probably
    // has keys that differ in higher bits.
    const code own =
        codes.sample((std::uint64_t{1} << 24) / width * group.lane() + (detail::scrambled(group.lane()) >> 46));
    const code reference = group.warp_max(own);
    const int top =
        Group::highest_bit(static_cast<code>(group.warp_max(static_cast<code>(own ^ reference)) | (bins - 1)));
    const int ones = Group::popcount(group.ballot((own >> top & 1) != 0));
    if (detail::min(ones, width - ones) < tuning::radix_histogram::min_split(width)) return {};
    layout guess{digit_bits - 1 - top % digit_bits, 0, top / digit_bits + 1, reference};

    // If the sample repeats its top digit about as rarely as uniform keys would, expect two passes to be enough.
    const auto peers = group.template match<digit_bits>(digit::at(guess.first_constant - 1, guess.offset)(own));
    const int repeats = Group::popcount(group.ballot((peers & group.lanes_below()) != 0));
    const bool looks_uniform = repeats <= tuning::radix_histogram::max_repeats(width);
    const index capacity = bucket_capacity;
    if (looks_uniform && guess.first_constant > 2 && codes.n <= capacity * bins * bins / 2) {
      guess.first_counted = guess.first_constant - 2;
      // If twelve bits are enough, take six in each pass. That writes longer runs than eight bits and then four.
      const int unused_bits = codes.n > capacity * bins && codes.n <= capacity << 12 ? 2 : 0;
      guess.offset = detail::max(guess.offset - unused_bits, 0);
    }
    return guess;
  }

  /// Adds this block's tiles to `counts`, which is [digits][bins] in shared memory. Returns whether this warp saw a key
  /// that is less than its predecessor.
  template <class Group>
  IMPEL_KERNEL_CODE bool count(const Group& group, index blocks, const layout& counted, std::uint32_t* counts) const {
    const index n = codes.n;
    const int varying_bits = counted.first_constant * digit_bits - counted.offset;
    const code constant_mask = varying_bits == 8 * sizeof(code) ? 0 : ~code{0} << varying_bits;
    const auto count_high_digits = [&](code own, std::uint32_t times) {
      IMPEL_NO_UNROLL
      for (int number = counted.first_constant; number < digits; ++number) {
        const digit high = digit::at(number, counted.offset);
        group.add_shared(counts + number * bins + (high.shift < 8 * sizeof(code) ? high(own) : 0), times);
      }
    };
    std::uint32_t like_reference = 0;  // this thread's keys whose high digits are still to be counted
    bool has_descent = false;
    // The tiles are read from last to first, which leaves the first ones in the cache for the first pass.
    for (index first = ((n - 1) / tile - group.block()) * tile; first >= 0; first -= blocks * tile) {
      const int count = gpu::tile_count(n, first, tile);
      if (group.rank() == 0 && first >= blocks * tile) gpu::prefetch(group, codes.keys, first - blocks * tile, tile, n);
      const auto code_at = [&](int p) { return codes(first + p); };

      // Count the low digits. If any of the thread's keys has unexpected high digits, count those of all its keys.
      const code differences = count_low_digits(group, counted, counts, count, code_at);
      like_reference += detail::divide_up(count - group.rank(), threads);
      IMPEL_NO_UNROLL
      for (int p = group.rank(); (differences & constant_mask) != 0 && p < count; p += threads, --like_reference) {
        count_high_digits(code_at(p), 1);
      }

      // Look for a descent. One is enough, so in unsorted input this costs little more than one key for each thread.
      const auto descends_at = [&](int p) { return code_at(p) < code_at(first + p > 0 ? p - 1 : 0); };
      has_descent = has_descent || group.ballot(group.rank() < count && descends_at(group.rank())) != 0;
      if (has_descent) continue;
      gpu::copy_tile<bool, threads, items>(group, count, descends_at,
                                           [&](int /*p*/, bool found) { has_descent |= found; });
      has_descent = group.ballot(has_descent) != 0;
    }
    like_reference = group.warp_sum(like_reference);
    if (group.lane() == 0) count_high_digits(counted.reference, like_reference);
    return has_descent;
  }

 private:
  /// Counts one tile's digits below `first_constant`. Returns the bits in which this thread's codes differ from the
  /// reference.
  template <class Group, class Codes>
  static IMPEL_KERNEL_CODE code count_low_digits(const Group& group, const layout& counted, std::uint32_t* counts,
                                                 int count, const Codes& tile_codes) {
    code differences = 0;
    const auto for_each_code = [&](const auto& f) {
      gpu::copy_tile<code, threads, items>(group, count, tile_codes, [&](int /*p*/, code own) {
        f(own);
        differences |= own ^ counted.reference;
      });
    };
    if (may_use_buckets_v<Encoder> && counted.first_counted > 0) {
      std::uint32_t* const two_digits = counts + counted.first_counted * bins;
      for_each_code([&, shift = digit::at(counted.first_counted, counted.offset).shift](code own) {
        const auto top = static_cast<std::uint32_t>(own >> shift);
        group.add_shared(two_digits + top % bins, 1);
        group.add_shared(two_digits + bins + top / bins % bins, 1);
      });
    } else {
      for_each_code([&](code own) {
        group.add_shared(counts + digit::at(0, counted.offset)(own), 1);
        IMPEL_UNROLL
        for (int number = 1; number < code_bytes_v<Encoder>; ++number) {
          if (number < counted.first_constant)
            group.add_shared(counts + number * bins + digit::at(number, 0)(own << counted.offset), 1);
        }
      });
    }
    return differences;
  }
};

/// One warp writes the exclusive prefix sums and the statistics of one digit's global histogram, and zeroes it.
template <class Group>
IMPEL_KERNEL_CODE void scan_histogram(const Group& group, std::uint64_t* histogram, index* starts,
                                      digit_statistics& statistics) {
  constexpr int own_bins = bins / Group::width;
  const int first = group.lane() * own_bins;

  // Load this lane's bins, and gather the statistics.
  std::uint64_t counts[own_bins];
  std::uint64_t sum = 0;
  std::uint64_t largest = 0;
  std::uint32_t last_used = 0;
  std::uint32_t first_used_from_end = 0;  // counted from the end, since warps have a maximum but no minimum
  IMPEL_UNROLL
  for (int k = 0; k < own_bins; ++k) counts[k] = group.load(histogram + first + k);
  IMPEL_UNROLL
  for (int k = 0; k < own_bins; ++k) {
    group.store(histogram + first + k, std::uint64_t{0});
    sum += counts[k];
    largest = detail::max(largest, counts[k]);
    if (counts[k] == 0) continue;
    last_used = first + k;
    first_used_from_end = detail::max(first_used_from_end, bins - 1 - last_used);
  }
  const std::uint32_t varying = group.warp_max(last_used) ^ (bins - 1 - group.warp_max(first_used_from_end));

  // Compare the bins in pairs. For independent keys, the squared difference of two counts is about their sum.
  std::uint32_t used_pairs = 0;
  std::uint32_t uneven_pairs = 0;
  IMPEL_UNROLL
  for (int k = 0; k < own_bins; k += 2) {
    const auto a = static_cast<float>(counts[k]);
    const auto b = static_cast<float>(counts[k + 1]);
    if (a * b == 0) continue;
    ++used_pairs;
    uneven_pairs += (a - b) * (a - b) > tuning::radix_buckets::max_dispersion * (a + b) ? 1 : 0;
  }
  const bool is_overdispersed = 2 * group.warp_sum(uneven_pairs) > group.warp_sum(used_pairs);

  largest = group.warp_max(largest);
  if (group.lane() == 0) {
    statistics.largest_bin = static_cast<index>(largest);
    statistics.highest_varying_bit = Group::highest_bit(varying | 1);
    statistics.is_overdispersed = is_overdispersed;
  }

  // Scan. Warps scan 32-bit words, so each sum is split into two parts that cannot overflow.
  std::uint64_t start = (std::uint64_t{gpu::warp_inclusive_sum(group, static_cast<std::uint32_t>(sum >> 24))} << 24) +
                        gpu::warp_inclusive_sum(group, static_cast<std::uint32_t>(sum & 0xffffff)) - sum;
  IMPEL_UNROLL
  for (int k = 0; k < own_bins; ++k) {
    starts[first + k] = static_cast<index>(start);
    start += counts[k];
  }
}

}  // namespace radix
IMPEL_TUNED_NAMESPACE_END
