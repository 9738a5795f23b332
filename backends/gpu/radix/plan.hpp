// The first kernel of a radix sort: it counts every digit in one read of the keys, and decides which passes to run.
//
// Sorted input needs none, nor does a digit that all keys share. And where a few top digits tell nearly all keys apart,
// only those are sorted: finish.hpp then orders the short runs that remain.
#pragma once

#include "../../base/known_operators.hpp"
#include "../prefix.hpp"
#include "../streams.hpp"
#include "../tile.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu::radix {

inline constexpr int digit_bits = 8;
inline constexpr int bins = 1 << digit_bits;

template <class Encoder>
inline constexpr int digits_v = detail::divide_up(Encoder::bit_count, digit_bits);

template <class Bits>
IMPEL_INLINE std::uint32_t digit_of(Bits code, int shift) {
  return static_cast<std::uint32_t>(code >> shift) % bins;
}

/// It lives on the device, so the host never waits for it: it launches every pass, and those not needed return at once.
struct plan {
  int passes;
  int digit[8];       // of each pass
  int unsorted_bits;  // the low bits that the passes leave to the finish
};

template <class Keys, class Encoder>
struct plan_kernel {
  using bits = typename Encoder::bits;
  static constexpr int threads = 512;
  static constexpr int resident_blocks = 2;
  static constexpr int digits = digits_v<Encoder>;
  static constexpr int items = detail::clamped(static_cast<int>(64 / row_bytes_v<Keys>), 2, 16);
  static constexpr int tile = threads * items;
  static constexpr int samples = 2048;
  /// The board's counters: a tally for each bin of each digit, then these.
  static constexpr int descents = digits * bins;
  static constexpr int arrivals = descents + 1;
  static constexpr int counters = arrivals + 1;

  template <int Width>
  struct storage {
    std::uint32_t counts[detail::larger(digits * bins, samples)];
    bits sampled[samples];
    float fullest_share[digits];  // of the keys, in the digit's fullest bin
    bool varies[digits];
    std::uint32_t clashes;
    bool is_last;
  };

  index n;
  index blocks;
  Keys keys;
  Encoder encode;
  bool may_finish;
  std::uint64_t* board;
  plan* result;
  index* bin_starts;  // [digits][bins]
  std::uint32_t* words_to_clear;
  index word_count;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    for (int bin = group.rank(); bin < digits * bins; bin += threads) shared.counts[bin] = 0;
    for (index w = group.block() * threads + group.rank(); w < word_count; w += blocks * threads) words_to_clear[w] = 0;
    group.sync();
    const bool descends = count_digits(group, shared.counts);
    if (group.ballot(descends) != 0 && group.lane() == 0) group.store(board + descents, std::uint64_t{1});
    group.sync();
    for (int bin = group.rank(); bin < digits * bins; bin += threads) {
      if (shared.counts[bin] != 0) group.add(board + bin, shared.counts[bin]);
    }
    if (!gpu::finishes_last(group, board + arrivals, blocks, shared.is_last)) return;

    const bool is_sorted = group.load(board + descents) == 0;
    if (group.warp() < digits) sum_bins(group, shared, group.warp());
    group.sync();
    const shortcut top = may_finish && !is_sorted ? cheapest_shortcut(shared) : shortcut{};
    const int lowest = top.lowest_digit > 0 && sample_agrees(group, shared, top) ? top.lowest_digit : 0;
    if (group.rank() != 0) return;
    group.store(board + descents, std::uint64_t{0});
    int passes = 0;
    for (int digit = lowest; digit < digits && !is_sorted; ++digit) {
      if (shared.varies[digit]) result->digit[passes++] = digit;
    }
    result->passes = passes;
    result->unsorted_bits = lowest * digit_bits;
  }

 private:
  /// Returns whether this thread saw a key that is less than the one before it.
  template <class Group>
  IMPEL_KERNEL_CODE bool count_digits(const Group& group, std::uint32_t* counts) const {
    bool descends = false;
    for (index first = group.block() * tile; first < n; first += blocks * tile) {
      const int count = gpu::tile_count(n, first, tile);
      if (group.rank() == 0) gpu::prefetch(group, keys, first + blocks * tile, tile, n);
      const auto code_at = [&](int p) { return encode(keys(first + p)); };
      gpu::copy_tile<bits, threads, items>(group, count, code_at, [&](int /*p*/, bits code) {
        IMPEL_UNROLL
        for (int digit = 0; digit < digits; ++digit) {
          group.add_shared(counts + digit * bins + radix::digit_of(code, digit * digit_bits), 1);
        }
      });
      // One descent anywhere settles it, so unsorted input pays for little more than a tile.
      if (descends) continue;
      const auto descends_at = [&](int p) { return code_at(p) < code_at(first + p > 0 ? p - 1 : 0); };
      gpu::copy_tile<bool, threads, items>(group, count, descends_at,
                                           [&](int /*p*/, bool found) { descends |= found; });
      descends = group.ballot(descends) != 0;
    }
    return descends;
  }

  /// For one warp: turns a digit's tallies into the start of each bin, and leaves them at zero.
  template <class Group, class Storage>
  IMPEL_KERNEL_CODE void sum_bins(const Group& group, Storage& shared, int digit) const {
    constexpr int width = Group::width;
    constexpr int own_bins = bins / width;
    const int first = digit * bins + group.lane() * own_bins;
    index tallies[own_bins];
    slot<index> sum;
    slot<index> fullest;
    sum.put(0);
    fullest.put(0);
    IMPEL_UNROLL
    for (int k = 0; k < own_bins; ++k) tallies[k] = static_cast<index>(group.load(board + first + k));
    IMPEL_UNROLL
    for (int k = 0; k < own_bins; ++k) {
      group.store(board + first + k, std::uint64_t{0});
      sum.value += tallies[k];
      fullest.value = detail::larger(fullest.value, tallies[k]);
    }
    gpu::build_nodes<width>(group, fullest, width, known::maximum{});
    if (group.lane() == width - 1) {
      shared.varies[digit] = fullest.value < n;
      shared.fullest_share[digit] = static_cast<float>(fullest.value) / static_cast<float>(n);
    }
    maybe<index> start = index{0};
    gpu::build_nodes<width>(group, sum, width, known::plus{});
    gpu::fold_nodes<width>(group, sum, group.lane(), known::plus{}, start);
    IMPEL_UNROLL
    for (int k = 0; k < own_bins; ++k) {
      bin_starts[first + k] = *start;
      *start += tallies[k];
    }
  }

  struct shortcut {
    int lowest_digit = 0;
    float share = 1;  // of the keys, in the longest run that it leaves, if digits are independent
  };

  /// The top digits that cost least, in passes, to sort and then finish. Their number is odd: the finish reads scratch.
  template <class Storage>
  IMPEL_KERNEL_CODE shortcut cheapest_shortcut(const Storage& shared) const {
    constexpr float copy_cost = 0.55F;  // H100
    constexpr float cost_per_neighbour = 0.1F;
    constexpr float longest_run = 16;
    int varying = 0;
    for (int digit = 0; digit < digits; ++digit) varying += shared.varies[digit] ? 1 : 0;
    float least_cost = static_cast<float>(varying) + static_cast<float>(varying % 2) * copy_cost;
    shortcut best;
    float share = 1;
    for (int digit = digits - 1, passes = 0; digit > 0; --digit) {
      if (!shared.varies[digit]) continue;
      share *= shared.fullest_share[digit];
      const float run = share * static_cast<float>(n);
      const float cost = static_cast<float>(++passes) + copy_cost + cost_per_neighbour * (1 + run);
      if (passes % 2 == 1 && run <= longest_run && cost < least_cost) {
        least_cost = cost;
        best = {digit, share};
      }
    }
    return best;
  }

  /// Digits may depend on each other, as those of clustered keys do. Then a sample has too many keys that differ only
  /// below the sorted digits: each is compared with the first one that hashed to its place.
  template <class Group, class Storage>
  IMPEL_KERNEL_CODE bool sample_agrees(const Group& group, Storage& shared, shortcut top) const {
    constexpr int own_samples = samples / threads;
    constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;
    const int shift = top.lowest_digit * digit_bits;
    const auto place_of = [&](bits code) {
      return (static_cast<std::uint64_t>(code >> shift) * golden >> 32) % samples;
    };
    bits codes[own_samples];
    IMPEL_UNROLL
    for (int k = 0; k < own_samples; ++k) {
      const auto number = static_cast<std::uint64_t>(k * threads + group.rank());
      const std::uint64_t fraction = (number << 13 | (number * number * golden >> 51));  // stratified, of 2^24
      codes[k] = encode(keys(static_cast<index>(fraction * static_cast<std::uint64_t>(n) >> 24)));
      shared.counts[number] = 0;
    }
    if (group.rank() == 0) shared.clashes = 0;
    group.sync();
    IMPEL_UNROLL
    for (const bits code : codes) {
      if (group.add_shared(shared.counts + place_of(code), 1) == 0) shared.sampled[place_of(code)] = code;
    }
    group.sync();
    IMPEL_UNROLL
    for (const bits code : codes) {
      const bits other = shared.sampled[place_of(code)];
      if (other != code && other >> shift == code >> shift) group.add_shared(&shared.clashes, 1);
    }
    group.sync();
    const auto distinct = static_cast<float>(detail::smaller<index>(samples, n));
    return static_cast<float>(shared.clashes) <= 2 + distinct * distinct * top.share;
  }
};

}  // namespace detail::gpu::radix
IMPEL_NAMESPACE_END
