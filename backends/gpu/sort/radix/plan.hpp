// The first kernel of a radix sort. All blocks build the digits' histograms, and the last block to finish scans them
// and decides which passes to run.
//
// Sorted input needs no pass, and neither does a digit that is the same in all keys. For the hybrid sort, the plan may
// hold only the top digits (bucket_estimate.hpp).
#pragma once

#include "../../block/last_block.hpp"
#include "../../runtime/call.hpp"
#include "bucket_estimate.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN
namespace radix {

enum class plan_mode {
  lsd,           // sort every digit that varies
  hybrid,        // sort only the top digits if the buckets will fit
  hybrid_guess,  // the same, with a layout of the digits that is guessed from a sample and may turn out invalid
};

/// Enough counters for the plan kernel of any keys.
inline constexpr int most_counters = most_digits * bins + 2;

template <class Keys, class Encoder>
struct plan_kernel {
  using histogram = digit_histogram<Keys, Encoder>;
  using estimator = bucket_estimator<Keys, Encoder>;
  using layout = typename histogram::layout;
  static constexpr int threads = histogram::threads;
  static constexpr int resident_blocks = tuning::radix_histogram::resident_blocks;
  static constexpr int tile = histogram::tile;
  static constexpr int digits = digits_v<Encoder>;

  // The kernel's counters are the global histograms, [digits][bins], followed by these.
  static constexpr int descent_flag = digits * bins;
  static constexpr int finished_blocks = descent_flag + 1;
  static constexpr int counter_count = finished_blocks + 1;
  static_assert(counter_count <= most_counters);

  template <int Width>
  struct storage {
    union {
      std::uint32_t counts[digits * bins];
      typename estimator::storage estimate;
    };
    digit_statistics statistics[digits];
    bool is_last;
  };

  encoded_keys<Keys, Encoder> codes;
  index blocks;
  plan_mode mode;
  int bucket_capacity;
  std::uint64_t* counters;  // zero before the kernel and after it
  pass_plan* plan;
  pinned_result<plan_summary> to_host;
  index* bin_starts;  // [digits][bins]
  std::uint32_t* words_to_clear;
  index word_count;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    const histogram counter{codes};
    const layout counted = mode == plan_mode::hybrid_guess ? counter.guess_layout(group, bucket_capacity) : layout{};

    // Zero the block's histograms, and the status words of the passes, which saves a memset.
    for (int bin = group.rank(); bin < digits * bins; bin += threads) shared.counts[bin] = 0;
    for (index w = group.block() * threads + group.rank(); w < word_count; w += blocks * threads) words_to_clear[w] = 0;
    group.sync();

    // Count this block's keys, and add the counts to the global histograms.
    const bool has_descent = counter.count(group, blocks, counted, shared.counts);
    if (has_descent && group.lane() == 0) group.store(counters + descent_flag, std::uint64_t{1});
    group.sync();
    for (int bin = group.rank(); bin < digits * bins; bin += threads) {
      if (shared.counts[bin] != 0) group.add(counters + bin, shared.counts[bin]);
    }
    if (!gpu::is_last_block(group, counters + finished_blocks, blocks, shared.is_last)) return;

    // Scan the histograms, with one warp for each digit.
    const bool is_sorted = group.load(counters + descent_flag) == 0;
    for (int number = group.warp(); number < digits; number += threads / Group::width) {
      radix::scan_histogram(group, counters + number * bins, bin_starts + number * bins, shared.statistics[number]);
    }
    group.sync();

    // Choose the passes.
    bucket_choice buckets;
    if (may_use_buckets_v<Encoder> && mode != plan_mode::lsd && !is_sorted) {
      buckets = estimator{codes, bucket_capacity}(group, shared.estimate, shared.statistics, counted);
    }
    if (group.rank() != 0) return;
    group.store(counters + descent_flag, std::uint64_t{0});
    const plan_summary summary = is_sorted ? plan_summary{} : list_passes(shared.statistics, counted, buckets);
    plan->passes = summary.is_invalid ? 0 : summary.passes;
    to_host.publish(group, summary);
  }

 private:
  /// Writes the digits to sort by to the plan, from the least significant up.
  IMPEL_KERNEL_CODE plan_summary list_passes(const digit_statistics* statistics, const layout& counted,
                                             const bucket_choice& buckets) const {
    int passes = 0;
    int first_digit = 0;
    for (int number = buckets.first_digit; number < digits; ++number) {
      if (statistics[number].largest_bin == codes.n) continue;
      digit next = digit::at(number, counted.offset);
      if (passes == 0) first_digit = number;
      if (passes == 0 && buckets.passes > 0) next.mask &= ~0U << (buckets.unsorted_bits - next.shift);
      const int lowest_bit = detail::max(statistics[number].highest_varying_bit + 1 - digit::narrow_bits, 0);
      if (next.mask % (1 << lowest_bit) == 0) next.narrow_shift = static_cast<std::uint8_t>(lowest_bit);
      plan->digits[passes++] = next;
    }
    // A wrong guess can cost an extra pass, or need a digit that was not counted.
    const bool is_invalid = passes > code_bytes_v<Encoder> || (passes > 0 && first_digit < counted.first_counted);
    return {static_cast<std::uint8_t>(passes), static_cast<std::uint8_t>(buckets.unsorted_bits),
            static_cast<std::uint8_t>(first_digit), is_invalid};
  }
};

}  // namespace radix
IMPEL_TUNED_NAMESPACE_END
