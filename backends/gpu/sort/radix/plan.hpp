// The first kernel of a radix sort: it counts every digit in one read of the keys, and decides which passes to run.
//
// Sorted input needs none, nor does a digit that all keys share. And where a few top digits part the keys into buckets
// that fit on chip, only those are sorted: buckets.hpp does the rest in one step.
#pragma once

#include "../../block/arrays.hpp"
#include "../../block/prefix.hpp"
#include "../../block/tile.hpp"
#include "../../runtime/call.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu::radix {

inline constexpr int digit_bits = 8;
inline constexpr int bins = 1 << digit_bits;

template <class Encoder>
inline constexpr int code_bytes_v = detail::divide_up(Encoder::bit_count, digit_bits);
/// Narrower codes need so few passes that buckets would save none.
template <class Encoder>
inline constexpr bool may_use_buckets_v = code_bytes_v<Encoder> > 2;
/// Buckets want digits that end at the highest bit that varies, and digits that do not end on bytes are one more.
template <class Encoder>
inline constexpr int digits_v = code_bytes_v<Encoder> + (may_use_buckets_v<Encoder> ? 1 : 0);

struct digit {
  std::uint8_t number;
  std::uint8_t shift;
  std::uint8_t mask;
  std::uint8_t narrow_from = wide;  // if only narrow_bits of its bits vary, the lowest of those

  static constexpr int narrow_bits = 6;
  static constexpr std::uint8_t wide = 0xff;

  /// Of a code whose digits end `offset` bits below its bytes.
  static IMPEL_INLINE digit at(int number, int offset) {
    return {static_cast<std::uint8_t>(number),
            static_cast<std::uint8_t>(number == 0 ? 0 : number * digit_bits - offset),
            static_cast<std::uint8_t>((bins - 1) >> (number == 0 ? offset : 0))};
  }
  template <class Bits>
  IMPEL_INLINE std::uint32_t operator()(Bits code) const {
    return static_cast<std::uint32_t>(code >> shift) & mask;
  }
};

/// What the host must know of a plan to launch no more than it needs.
struct outline {
  std::uint8_t passes;
  std::uint8_t low_bits;  // that the passes leave unsorted
  std::uint8_t first_digit;
  bool guessed_wrong;  // then there are no passes, and another plan must be made
};

/// It lives on the device, so a host that cannot wait launches every pass, and those not needed return at once.
struct plan {
  int passes;
  digit of_pass[9];
};

template <class Keys, class Encoder>
struct plan_kernel {
  using bits = unsigned_of<detail::max<std::size_t>(sizeof(typename Encoder::bits), 4)>;
  static constexpr int threads = 512;
  static constexpr int resident_blocks = 2;
  static constexpr int digits = digits_v<Encoder>;
  static constexpr int items = detail::clamp(static_cast<int>(64 / row_bytes_v<Keys>), 2, 16);
  static constexpr int tile = threads * items;
  static constexpr int samples = 2048;
  /// The board's counters: a tally for each bin of each digit, then these.
  static constexpr int descents = digits * bins;
  static constexpr int arrivals = descents + 1;
  static constexpr int counters = arrivals + 1;

  template <int Width>
  struct storage {
    std::uint32_t counts[detail::max(digits * bins, 2 * samples)];
    std::uint32_t sampled[2 * samples];
    index fullest[digits];  // the size of the digit's fullest bin
    int top_bit[digits];    // the highest that varies
    std::uint32_t clashes;
    bool is_last;
  };

  index n;
  index blocks;
  Keys keys;
  Encoder encode;
  int largest_bucket;  // 0: sort every digit
  bool may_guess;
  std::uint64_t* board;
  plan* result;
  pinned_result<outline> to_host;
  index* bin_starts;  // [digits][bins]
  std::uint32_t* words_to_clear;
  index word_count;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    const layout grid = lay_out_digits(group);
    for (int bin = group.rank(); bin < digits * bins; bin += threads) shared.counts[bin] = 0;
    for (index w = group.block() * threads + group.rank(); w < word_count; w += blocks * threads) words_to_clear[w] = 0;
    group.sync();
    const bool descends = count_digits(group, grid, shared.counts);
    if (group.ballot(descends) != 0 && group.lane() == 0) group.store(board + descents, std::uint64_t{1});
    group.sync();
    for (int bin = group.rank(); bin < digits * bins; bin += threads) {
      if (shared.counts[bin] != 0) group.add(board + bin, shared.counts[bin]);
    }
    if (!gpu::is_last_block(group, board + arrivals, blocks, shared.is_last)) return;

    const bool is_sorted = group.load(board + descents) == 0;
    for (int number = group.warp(); number < digits; number += threads / Group::width) sum_bins(group, shared, number);
    group.sync();
    const buckets top = is_sorted ? buckets{} : choose_buckets(group, shared, grid);
    if (group.rank() != 0) return;
    group.store(board + descents, std::uint64_t{0});
    int passes = 0;
    int first_digit = 0;
    for (int number = top.lowest_digit; number < digits && !is_sorted; ++number) {
      if (shared.fullest[number] == n) continue;
      digit next = digit::at(number, grid.offset);
      if (passes == 0) first_digit = number;
      if (passes == 0 && top.passes > 0) next.mask &= ~0U << (top.low_bits - next.shift);
      const int lowest_bit = detail::max(shared.top_bit[number] + 1 - digit::narrow_bits, 0);
      if (next.mask % (1 << lowest_bit) == 0) next.narrow_from = static_cast<std::uint8_t>(lowest_bit);
      result->of_pass[passes++] = next;
    }
    const bool guessed_wrong = passes > code_bytes_v<Encoder> || (passes > 0 && first_digit < grid.lowest);
    result->passes = guessed_wrong ? 0 : passes;
    to_host.publish(group, {static_cast<std::uint8_t>(passes), static_cast<std::uint8_t>(top.low_bits),
                            static_cast<std::uint8_t>(first_digit), guessed_wrong});
  }

 private:
  /// Which digits to count. Those below `lowest` are left out; from `high` on, a code is expected to be like `usual`.
  struct layout {
    int offset = 0;
    int lowest = 0;
    int high = code_bytes_v<Encoder>;
    bits usual = 0;
  };

  /// A guess, from a few keys. Every warp reads the same ones, and so comes to the same answer.
  template <class Group>
  IMPEL_KERNEL_CODE layout lay_out_digits(const Group& group) const {
    // Floats always have a few keys far below the rest, whose exponents a small sample misses.
    if (!may_use_buckets_v<Encoder> || std::is_floating_point_v<value_t<Keys>> || !may_guess) return {};
    constexpr int width = Group::width;
    const std::uint64_t fraction =
        (std::uint64_t{1} << 24) / width * group.lane() + (detail::scrambled(group.lane()) >> 46);
    const bits code = encode(keys(static_cast<index>(fraction * static_cast<std::uint64_t>(n) >> 24)));
    const bits usual = group.warp_max(code);
    const int top = Group::highest_bit(static_cast<bits>(group.warp_max(static_cast<bits>(code ^ usual)) | (bins - 1)));
    // Where few keys reach the highest bit seen, others will reach higher.
    const int reaching = Group::popcount(group.ballot((code >> top & 1) != 0));
    if (reaching < width / 8 || reaching > width - width / 8) return {};

    layout grid{digit_bits - 1 - top % digit_bits, 0, top / digit_bits + 1, usual};
    const auto alike = group.template match<digit_bits>(digit::at(grid.high - 1, grid.offset)(code));
    const bool looks_even =
        Group::popcount(group.ballot((alike & group.lanes_below()) != 0)) <= width * width / 160 + 1;
    if (looks_even && grid.high > 2 && n <= index{largest_bucket} * bins * bins / 2) {
      grid.lowest = grid.high - 2;
      // Two passes of six bits write longer runs than one of eight and one of four.
      const int spare_bits = n > index{largest_bucket} * bins && n <= index{largest_bucket} << 12 ? 2 : 0;
      grid.offset = detail::max(grid.offset - spare_bits, 0);
    }
    return grid;
  }

  /// Returns whether this thread saw a key that is less than the one before it.
  template <class Group>
  IMPEL_KERNEL_CODE bool count_digits(const Group& group, const layout& grid, std::uint32_t* counts) const {
    const int live_bits = grid.high * digit_bits - grid.offset;
    const bits high_bits = live_bits == 8 * sizeof(bits) ? 0 : ~bits{0} << live_bits;
    const auto count_high_digits = [&](bits code, std::uint32_t times) {
      IMPEL_NO_UNROLL
      for (int number = grid.high; number < digits; ++number) {
        const digit high = digit::at(number, grid.offset);
        group.add_shared(counts + number * bins + (high.shift < 8 * sizeof(bits) ? high(code) : 0), times);
      }
    };
    std::uint32_t usual_keys = 0;
    bool descends = false;
    // From the end, which leaves the start in the cache for the first pass.
    for (index first = ((n - 1) / tile - group.block()) * tile; first >= 0; first -= blocks * tile) {
      const int count = gpu::tile_count(n, first, tile);
      if (group.rank() == 0 && first >= blocks * tile) gpu::prefetch(group, keys, first - blocks * tile, tile, n);
      const auto code_at = [&](int p) -> bits { return encode(keys(first + p)); };
      const bits unusual = count_tile(group, grid, counts, count, code_at);
      usual_keys += detail::divide_up(count - group.rank(), threads);
      IMPEL_NO_UNROLL
      for (int p = group.rank(); (unusual & high_bits) != 0 && p < count; p += threads, --usual_keys) {
        count_high_digits(code_at(p), 1);
      }
      // One descent anywhere settles it, so unsorted input pays for little more than a row of a tile.
      const auto descends_at = [&](int p) { return code_at(p) < code_at(first + p > 0 ? p - 1 : 0); };
      descends = descends || group.ballot(group.rank() < count && descends_at(group.rank())) != 0;
      if (descends) continue;
      gpu::copy_tile<bool, threads, items>(group, count, descends_at,
                                           [&](int /*p*/, bool found) { descends |= found; });
      descends = group.ballot(descends) != 0;
    }
    usual_keys = group.warp_sum(usual_keys);
    if (group.lane() == 0) count_high_digits(grid.usual, usual_keys);
    return descends;
  }

  /// Counts the digits below `grid.high`, and returns the bits in which this thread's codes differ from the usual.
  template <class Group, class Codes>
  IMPEL_KERNEL_CODE bits count_tile(const Group& group, const layout& grid, std::uint32_t* counts, int count,
                                    const Codes& codes) const {
    bits unusual = 0;
    const auto for_each_code = [&](const auto& f) {
      gpu::copy_tile<bits, threads, items>(group, count, codes, [&](int /*p*/, bits code) {
        f(code);
        unusual |= code ^ grid.usual;
      });
    };
    if (may_use_buckets_v<Encoder> && grid.lowest > 0) {
      std::uint32_t* const two_digits = counts + grid.lowest * bins;
      for_each_code([&, shift = digit::at(grid.lowest, grid.offset).shift](bits code) {
        const auto top = static_cast<std::uint32_t>(code >> shift);
        group.add_shared(two_digits + top % bins, 1);
        group.add_shared(two_digits + bins + top / bins % bins, 1);
      });
    } else {
      for_each_code([&](bits code) {
        group.add_shared(counts + digit::at(0, grid.offset)(code), 1);
        IMPEL_UNROLL
        for (int number = 1; number < code_bytes_v<Encoder>; ++number) {
          if (number < grid.high)
            group.add_shared(counts + number * bins + digit::at(number, 0)(code << grid.offset), 1);
        }
      });
    }
    return unusual;
  }

  /// For one warp: turns a digit's tallies into the start of each bin, and leaves them at zero.
  template <class Group, class Storage>
  IMPEL_KERNEL_CODE void sum_bins(const Group& group, Storage& shared, int number) const {
    constexpr int width = Group::width;
    constexpr int own_bins = bins / width;
    const int first = number * bins + group.lane() * own_bins;
    std::uint64_t tallies[own_bins];
    std::uint64_t sum = 0;
    std::uint64_t fullest = 0;
    std::uint32_t last_used = 0;
    std::uint32_t first_used_from_end = 0;
    IMPEL_UNROLL
    for (int k = 0; k < own_bins; ++k) tallies[k] = group.load(board + first + k);
    IMPEL_UNROLL
    for (int k = 0; k < own_bins; ++k) {
      group.store(board + first + k, std::uint64_t{0});
      sum += tallies[k];
      fullest = detail::max(fullest, tallies[k]);
      if (tallies[k] == 0) continue;
      last_used = group.lane() * own_bins + k;
      first_used_from_end = detail::max(first_used_from_end, bins - 1 - last_used);
    }
    const std::uint32_t varying = group.warp_max(last_used) ^ (bins - 1 - group.warp_max(first_used_from_end));
    if (group.lane() == 0) shared.top_bit[number] = Group::highest_bit(varying | 1);
    fullest = group.warp_max(fullest);
    if (group.lane() == 0) shared.fullest[number] = static_cast<index>(fullest);
    // In halves, whose sums cannot overflow.
    std::uint64_t start = (std::uint64_t{gpu::warp_inclusive_sum(group, static_cast<std::uint32_t>(sum >> 24))} << 24) +
                          gpu::warp_inclusive_sum(group, static_cast<std::uint32_t>(sum & 0xffffff)) - sum;
    IMPEL_UNROLL
    for (int k = 0; k < own_bins; ++k) {
      bin_starts[first + k] = static_cast<index>(start);
      start += tallies[k];
    }
  }

  struct buckets {
    int passes = 0;
    int lowest_digit = 0;
    int low_bits = 0;
    float size = 0;  // of the largest: exact after one pass, and after more if digits are independent
  };

  /// The fewest top digits that leave buckets which fit, if that beats sorting all.
  template <class Group, class Storage>
  IMPEL_KERNEL_CODE buckets choose_buckets(const Group& group, Storage& shared, const layout& grid) const {
    if (largest_bucket == 0) return {};
    int varying = 0;
    IMPEL_UNROLL
    for (int number = 0; number < digits; ++number) varying += shared.fullest[number] < n ? 1 : 0;
    // Sorting the buckets takes about as long as a pass, and bringing rows home from scratch most of that (H100).
    const int most_passes = varying - 1 - (varying + 1) % 2;
    const float share_of_a_row = 1 / static_cast<float>(n);
    const float safe_size = 0.85F * static_cast<float>(largest_bucket);
    buckets top{0, 0, 0, static_cast<float>(n)};
    float top_share = 1;
    IMPEL_NO_UNROLL
    for (int number = digits - 1; number >= detail::max(grid.lowest, 1) && top.passes < most_passes; --number) {
      if (shared.fullest[number] == n) continue;
      top = {top.passes + 1, number, digit::at(number, grid.offset).shift,
             top.size * share_of_a_row * static_cast<float>(shared.fullest[number])};
      if (top.passes == 1 && shared.fullest[number] <= largest_bucket) return top;
      // The more uneven the keys, the less independent their digits.
      const float margin = top.passes > 2 ? 32 : grid.lowest == 0 && top_share > 1.0F / 16 ? 4 : 1;
      if (top.passes == 1) top_share = top.size * share_of_a_row;
      if (top.passes == 1 || top.size * margin > safe_size || !sample_agrees(group, shared, top)) continue;
      // Even keys can spare bits, and a pass with fewer bins writes longer runs. Small buckets fill tiles better, but
      // equal keys spread out only within large ones.
      const float wanted_size = top.low_bits <= 6 ? safe_size : 0.3F * safe_size;  // H200
      for (int spared = 0; grid.lowest > 0 && spared < 6 && 2 * top.size <= wanted_size; ++spared) {
        top.size *= 2;
        ++top.low_bits;
      }
      return top;
    }
    return {};
  }

  /// Digits may depend on each other, as those of clustered keys do. Then too many keys of a sample share a bucket,
  /// overall or in one place. Each is compared with the first one whose bucket hashed alike.
  template <class Group, class Storage>
  IMPEL_KERNEL_CODE bool sample_agrees(const Group& group, Storage& shared, const buckets& top) const {
    constexpr int own_samples = samples / threads;
    constexpr int places = 2 * samples;
    const auto place_of = [](std::uint32_t bucket) { return bucket % places; };
    std::uint32_t own[own_samples];  // hashed
    IMPEL_UNROLL
    for (int k = 0; k < own_samples; ++k) {
      const auto number = std::uint64_t{threads} * k + group.rank();
      const std::uint64_t fraction = number << 13 | detail::scrambled(number) >> 51;  // stratified, of 2^24
      const bits code = encode(keys(static_cast<index>(fraction * static_cast<std::uint64_t>(n) >> 24)));
      own[k] = static_cast<std::uint32_t>(detail::scrambled(code >> top.low_bits) >> 32);
    }
    group.sync();
    for (int place = group.rank(); place < places; place += threads) shared.counts[place] = 0;
    if (group.rank() == 0) shared.clashes = 0;
    group.sync();
    IMPEL_UNROLL
    for (const std::uint32_t bucket : own) {
      if (group.add_shared(shared.counts + place_of(bucket), 1) == 0) shared.sampled[place_of(bucket)] = bucket;
    }
    group.sync();
    const float per_bucket = samples * top.size / static_cast<float>(n);
    IMPEL_UNROLL
    for (const std::uint32_t bucket : own) {
      if (shared.sampled[place_of(bucket)] != bucket) continue;
      const std::uint32_t earlier = group.add_shared(shared.counts + place_of(bucket), 1U << 16) >> 16;
      if (earlier > 0) group.add_shared(&shared.clashes, static_cast<float>(earlier) > 5 + 4 * per_bucket ? places : 1);
    }
    group.sync();
    return static_cast<float>(shared.clashes) <= detail::min(8 + 0.65F * samples * per_bucket, samples - 1.0F);
  }
};

}  // namespace detail::gpu::radix
IMPEL_NAMESPACE_END
