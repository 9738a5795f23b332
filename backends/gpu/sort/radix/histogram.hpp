// Builds the histograms of several digits in one read of the keys, for plan.hpp. The same read gathers the facts that
// show whether those were the right digits to count (guess_digits.hpp).
#pragma once

#include "../../block/arrays.hpp"
#include "digits.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN
namespace radix {

/// One more histogram holds these counts. Each starts at the bin that is given here.
struct key_facts {
  static constexpr int highest_differences = 0;  // bin b counts threads whose codes differ from the first up to bit b
  static constexpr int lowest_differences = 64;  // the same for the lowest bit that differs
  /// Bin b counts random pairs of keys that differ only in their low b bits. The share of pairs that agree in some top
  /// bits, times the number of keys, is the size of the average key's bucket.
  static constexpr int pair_distances = 128;
  static constexpr int descents = pair_distances + 65;  // nonzero unless the keys are sorted
};

template <class Keys, class Encoder>
struct digit_histogram {
  using config = tuning::radix_histogram;
  using code = code_t<Encoder>;
  static constexpr int threads = config::threads;
  static constexpr int items = config::items(element_bytes_v<Keys>);
  static constexpr int tile = threads * items;

  index n;
  Keys keys;
  Encoder encode;
  linear_code linear;

  /// Adds this block's tiles to `counts`, which is [digits][bins] in shared memory, and to `facts`.
  template <class Group>
  IMPEL_KERNEL_CODE void count(const Group& group, index blocks, const digit_layout& layout, std::uint32_t* counts,
                               std::uint32_t* facts) const {
    const code reference = radix::digit_code(encode, linear, keys(0));
    code differences = 0;
    bool has_descent = false;
    // A key from each tile is paired with a key from a random place, whose load has a whole tile's time to arrive.
    bool has_pair = false;
    code paired = 0;
    slot<value_t<Keys>> partner;
    gpu::zero_fill(partner);
    const auto count_pair = [&] {
      const code distance = paired ^ radix::digit_code(encode, linear, partner.value);
      if (has_pair)
        group.add_shared(facts + key_facts::pair_distances + (distance == 0 ? 0 : Group::highest_bit(distance) + 1), 1);
    };

    // The tiles are read from last to first, which leaves the first ones in the cache for the first pass.
    for (index first = ((n - 1) / tile - group.block()) * tile; first >= 0; first -= blocks * tile) {
      if (group.rank() == 0 && first >= blocks * tile) gpu::prefetch(group, keys, first - blocks * tile, tile, n);

      // Load the tile.
      const int count = gpu::tile_count(n, first, tile);
      const Keys tile_keys = key_value_view<Keys, discard>{keys, {}}.advanced(first).in_global_memory(group).keys;
      slot<value_t<Keys>> own[items];
      radix::load_batches<threads>(group, tile_keys, group.rank(), count, items, own);
      code codes[items];
      radix::with_digit_code(encode, linear, [&](const auto& code_of) {
        IMPEL_UNROLL
        for (int k = 0; k < items; ++k) {
          codes[k] = code_of(own[k].value);
          differences |= codes[k] ^ reference;
        }
      });

      // Count the last pair, and start the next. A few lanes share a place, and so one memory access.
      count_pair();
      constexpr int lanes = config::lanes_per_partner;
      const index place = radix::random_below(n, first + group.rank() / lanes) & -index{lanes};
      partner.put(keys(detail::min(place + group.rank() % lanes, n - 1)));
      paired = codes[0];
      has_pair = group.rank() < count;

      // Count the digits. Positions past the end count as the last key, and are then taken out again.
      IMPEL_NO_UNROLL
      for (int number = 0; number < layout.count; ++number) {
        const digit next = layout[number];
        std::uint32_t* const digit_counts = counts + number * bins;
        IMPEL_UNROLL
        for (const code own_code : codes) group.add_shared(digit_counts + next(own_code), 1);
        if (count < tile && group.rank() == threads - 1)
          group.add_shared(digit_counts + next(codes[items - 1]), static_cast<std::uint32_t>(count - tile));
      }

      // Look for a descent. One is enough, so in unsorted input a warp does this only once.
      if (has_descent) continue;
      IMPEL_UNROLL
      for (int k = 0; k < items; ++k) {
        const int previous = detail::min(k * threads + group.rank(), count - 1) - 1;
        has_descent |= encode(own[k].value) < encode(tile_keys(detail::max(previous, first == 0 ? 0 : -1)));
      }
      has_descent = group.ballot(has_descent) != 0;
    }
    count_pair();
    if (has_descent) group.add_shared(facts + key_facts::descents, 1);
    if (differences == 0) return;
    const code lowest_difference = differences & (code{0} - differences);
    group.add_shared(facts + key_facts::highest_differences + Group::highest_bit(differences), 1);
    group.add_shared(facts + key_facts::lowest_differences + Group::highest_bit(lowest_difference), 1);
  }
};

/// One warp writes the exclusive prefix sums of one digit's global histogram, zeroes it, and returns its largest bin.
template <class Group>
IMPEL_KERNEL_CODE index scan_histogram(const Group& group, std::uint64_t* histogram, index* starts) {
  constexpr int own_bins = bins / Group::width;
  const int first = group.lane() * own_bins;
  std::uint64_t counts[own_bins];
  std::uint64_t sum = 0;
  std::uint64_t largest = 0;
  IMPEL_UNROLL
  for (int k = 0; k < own_bins; ++k) counts[k] = group.load(histogram + first + k);
  IMPEL_UNROLL
  for (int k = 0; k < own_bins; ++k) {
    group.store(histogram + first + k, std::uint64_t{0});
    sum += counts[k];
    largest = detail::max(largest, counts[k]);
  }

  // Warps scan 32-bit words, so each sum is split into two parts that cannot overflow.
  std::uint64_t start = (std::uint64_t{gpu::warp_inclusive_sum(group, static_cast<std::uint32_t>(sum >> 24))} << 24) +
                        gpu::warp_inclusive_sum(group, static_cast<std::uint32_t>(sum & 0xffffff)) - sum;
  IMPEL_UNROLL
  for (int k = 0; k < own_bins; ++k) {
    starts[first + k] = static_cast<index>(start);
    start += counts[k];
  }
  return static_cast<index>(group.warp_max(largest));
}

}  // namespace radix
IMPEL_TUNED_NAMESPACE_END
