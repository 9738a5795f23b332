// The first kernel of a radix sort. All blocks build the histograms (histogram.hpp) of the digits that a sample
// suggests (guess_digits.hpp), and the last block to finish scans them and decides which passes to run
// (choose_digits.hpp).
#pragma once

#include "../../block/last_block.hpp"
#include "../../runtime/call.hpp"
#include "../../runtime/pinned_result.hpp"
#include "choose_digits.hpp"
#include "guess_digits.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN
namespace radix {

enum class digit_source {
  all_bytes,
  guess,    // from a sample; the plan may turn out invalid
  recount,  // all digits below the highest bit that varies, if the plan is invalid; otherwise the kernel does nothing
};

/// Enough counters for the plan kernel of any keys.
inline constexpr int most_counters = (most_digits + 1) * bins + 1;

/// The words that the later kernels of a sort expect to be zero. The plan kernel clears them, which saves a memset.
struct zeroed_words {
  std::uint32_t* first;
  index fixed_count;  // these are followed by the status words of each tile of a pass
  int tile;
};

template <class Keys, class Encoder>
struct plan_kernel {
  using histogram = digit_histogram<Keys, Encoder>;
  static constexpr int threads = histogram::threads;
  static constexpr int resident_blocks = tuning::radix_histogram::resident_blocks;
  static constexpr int tile = histogram::tile;

  // The kernel's counters are the key_facts, the histogram of each digit, and the number of finished blocks.
  static constexpr int finished_blocks = (digits_v<Encoder> + 1) * bins;
  static constexpr int counter_count = finished_blocks + 1;

  template <int Width>
  struct storage {
    std::uint32_t counts[finished_blocks];
    digit_guesser<Encoder> guess;
    index largest_bins[most_digits];
    bool is_last;
  };

  bounded_length length;
  radix_buffers<Keys, discard> buffers;
  Encoder encode;
  index blocks;
  digit_source source;
  bucket_limits limits;
  std::uint64_t* counters;  // zero before the kernel and after it
  sort_plan* plan;
  pinned_result<plan_summary> to_host;
  index* bin_starts;  // [digits][bins]
  zeroed_words zeroed;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    if (source == digit_source::recount && !plan->summary.is_invalid) return;
    const index n = length.get();
    if (n == 0) {
      if (group.block() == 0 && group.rank() == 0) publish(group, 0, {}, {});
      return;
    }

    // Choose the digits to count.
    const Keys keys = buffers.after(0, 0).keys;
    const Encoder& encoder = radix::loaded(encode, 0);
    digit_guess counted{digit_layout::covering(Encoder::bit_count)};
    if constexpr (may_use_buckets_v<Encoder>) {
      const float bucket_size = tuning::radix_buckets::max_fill * static_cast<float>(limits.capacity);
      if (source == digit_source::guess) counted = shared.guess(group, n, keys, encoder, bucket_size);
      if (source == digit_source::recount) counted.layout = digit_layout::covering(plan->summary.varying_bits);
    }
    const digit_layout layout = counted.layout;

    // Zero the block's histograms, and the words of the later kernels.
    const int used = (layout.count + 1) * bins;
    IMPEL_NO_UNROLL
    for (int bin = group.rank(); bin < used; bin += threads) shared.counts[bin] = 0;
    const index words = zeroed.fixed_count + detail::divide_up<index>(n, zeroed.tile) * bins;
    IMPEL_NO_UNROLL
    for (index w = group.block() * threads + group.rank(); w < words; w += blocks * threads) zeroed.first[w] = 0;
    group.sync();

    // Count this block's keys, and add the counts to the global histograms.
    histogram{n, keys, encoder, counted.linear}.count(group, blocks, layout, shared.counts + bins, shared.counts);
    group.sync();
    IMPEL_NO_UNROLL
    for (int bin = group.rank(); bin < used; bin += threads) {
      if (shared.counts[bin] != 0) group.add(counters + bin, shared.counts[bin]);
    }
    if (!gpu::is_last_block(group, counters + finished_blocks, blocks, shared.is_last)) return;

    // Load the facts, and scan the histograms with one warp for each.
    static_assert(threads >= bins && threads / Group::width >= most_digits);
    if (const int bin = threads - 1 - group.rank(); bin < bins) {
      shared.counts[bin] = static_cast<std::uint32_t>(group.load(counters + bin));
      group.store(counters + bin, std::uint64_t{0});
    }
    if (const int number = group.warp(); number < layout.count) {
      const index largest = radix::scan_histogram(group, counters + (number + 1) * bins, bin_starts + number * bins);
      if (group.lane() == 0) shared.largest_bins[number] = largest;
    }
    group.sync();

    // Choose the passes.
    if (group.warp() != 0) return;
    const digit_chooser choose{n, layout, shared.largest_bins, shared.counts,
                               may_use_buckets_v<Encoder> ? limits : bucket_limits{}};
    plan_summary summary = choose(group, plan->digits);
    // Different keys can have one linear code, so passes alone cannot sort them. Without buckets the plan
    // is invalid, and all bits of the keys' own codes are counted again.
    const bool needs_buckets = counted.linear.is_used() && shared.counts[key_facts::descents] != 0;
    if (needs_buckets && summary.unsorted_bits == 0) summary = {0, 0, Encoder::bit_count, true};
    if (group.lane() == 0) publish(group, n, summary, counted.linear);
  }

 private:
  template <class Group>
  IMPEL_KERNEL_CODE void publish(const Group& group, index n, const plan_summary& summary,
                                 const linear_code& linear) const {
    plan->n = n;
    plan->linear = linear;
    plan->summary = summary;
    to_host.publish(group, summary);
  }
};

}  // namespace radix
IMPEL_TUNED_NAMESPACE_END
