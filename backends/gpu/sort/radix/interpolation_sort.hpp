// A stable sort of one tile of radix keys on chip, in one step however wide they are.
//
// Write a row as the number (key - least key, position in the tile): these are distinct, and their order is the stable
// one. Their top 13 bits drop the rows into bins, in any order, and each row then counts the few of its bin that are
// less. Equal keys spread out by position. Keys too unevenly spread for this are merged instead.
#pragma once

#include "../../block/prefix.hpp"
#include "../block_sort.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu::radix {

template <class Keys, class Values, class Encoder>
class interpolation_sort {
  using key = value_t<Keys>;
  static constexpr int row_bytes = static_cast<int>(row_bytes_v<Keys> + row_bytes_v<Values>);

 public:
  using code = unsigned_of<detail::max<std::size_t>(sizeof(typename Encoder::bits), 4)>;
  static constexpr int threads = row_bytes_v<Keys> <= 16 ? 512 : 256;
  static constexpr int resident_blocks = 2;  // H100

 private:
  using merger = block_sort<Keys, Values, encoded_less<Encoder>, threads, sizeof(code) == 8 ? 9 : 11>;  // H100
  static constexpr int items = merger::items;

 public:
  static constexpr int tile = merger::tile;

  /// What was sorted: how many rows, and between which codes.
  struct extent {
    code least;
    code greatest;
    int count;
  };

  /// Of `count` rows (at most `tile`) from `first` on, sorts those with codes up to `limit` into the same rows of `to`,
  /// which may be `from`. They must precede the others, and there must be one.
  template <class Group>
  IMPEL_KERNEL_CODE extent operator()(const Group& group, const rows<Keys, Values>& from, const rows<Keys, Values>& to,
                                      index first, int count, code limit, const Encoder& encode) {
    slot<key> keys[items];
    load(group, shifted<Keys>{from.keys, first}, count, keys);
    clear_bins(group);
    const extent taken = measure(group, keys, count, limit, encode);
    const numbering number(group, taken);

    // One register for each row holds first its place in its bin, then its bin's span, then its place in the tile.
    std::uint32_t places[items] = {};
    std::uint32_t pairs_in_bins = 0;
    for_each_stripe(taken.count, [&](int k) {
      const int position = k * threads + group.rank();
      const std::uint32_t is_row = position < taken.count ? 1 : 0;
      const std::uint32_t bin = is_row != 0 ? number.bin(encode(keys[k].value), position) : 2 * group.rank();
      const std::uint32_t half = bin % 2 * 16;
      const std::uint32_t earlier = group.add_shared(bin_words() + bin / 2, is_row << half) >> half & 0xffff;
      places[k] = bin << 16 | earlier;
      pairs_in_bins += is_row * earlier;
    });
    if (sum_bins(group, pairs_in_bins) > most_pairs) {
      merger_(group, from, to, first, taken.count, encoded_less<Encoder>{encode});
      return taken;
    }
    rank_in_bins(group, taken.count, places,
                 [&](int k) { return number.in_bin(encode(keys[k].value), k * threads + group.rank()); });
    move_rows(group, from, to, first, taken.count, keys, places);
    return taken;
  }

 private:
  static constexpr int bin_bits = 13;
  static constexpr int bin_count = 1 << bin_bits;
  static_assert(tile <= bin_count, "a position must fit in the bits that the bin frees");
  /// With more pairs of rows that share a bin, merging is faster (H100). It also keeps a bin's size within nine bits.
  static constexpr std::uint32_t most_pairs = 80000;
  static constexpr std::uint32_t usual_bin = 4;  // few warps meet a larger one
  static constexpr bool moves_whole_rows = tile * row_bytes <= 46 << 10;
  static constexpr int starts_bytes = 2 * bin_count + 16;
  static constexpr int entry_bytes = tile * static_cast<int>(sizeof(code));
  static constexpr int starts_offset = entry_bytes + starts_bytes <= 46 << 10 ? entry_bytes : 0;

  /// Splits a row's number into its bin and its low bits, which are all that can differ within the bin.
  struct numbering {
    code least;
    int dropped_key_bits;
    std::uint32_t bins_per_key = 1;
    std::uint32_t bins_per_position = 0;  // with 16 bits of fraction

    template <class Group>
    IMPEL_KERNEL_CODE numbering(const Group& /*group*/, const extent& keys) : least(keys.least) {
      const code key_range = keys.greatest - least;
      dropped_key_bits = detail::max(Group::highest_bit(static_cast<code>(key_range | 1)) + 1 - bin_bits, 0);
      if (key_range >= bin_count / 3) return;
      // In floating point: SYCL's CPU device divides even where the branch is not taken, and an integer zero would
      // trap.
      const float share = bin_count / static_cast<float>(static_cast<std::uint32_t>(key_range) + 1);
      // Odd, or the keys of a warp would all meet in a few banks.
      bins_per_key = (static_cast<std::uint32_t>(share) - 1) | 1;
      bins_per_position = (bins_per_key << 16) / keys.count;
    }
    IMPEL_KERNEL_CODE std::uint32_t bin(code key_code, int position) const {
      return static_cast<std::uint32_t>((key_code - least) >> dropped_key_bits) * bins_per_key +
             (position * bins_per_position >> 16);
    }
    IMPEL_KERNEL_CODE code in_bin(code key_code, int position) const {
      return (key_code - least) << bin_bits | position;
    }
  };

  struct alignas(16) four_words {
    std::uint32_t words[4];
  };

  /// Calls f(k) for at least the stripes that hold rows. A branch for each would keep their accesses from overlapping.
  template <class F>
  static IMPEL_KERNEL_CODE void for_each_stripe(int count, const F& f) {
    constexpr int together = 4;  // H100
    IMPEL_UNROLL
    for (int first = 0; first < items; first += together) {
      if (first * threads >= count) continue;
      IMPEL_UNROLL
      for (int k = first; k < first + together; ++k) {
        if (k < items) f(k);
      }
    }
  }

  IMPEL_KERNEL_CODE std::uint32_t* bin_words() { return reinterpret_cast<std::uint32_t*>(bytes_ + starts_offset); }

  template <class Group, class Source, class T>
  static IMPEL_KERNEL_CODE void load(const Group& group, const Source& source, int count, slot<T> (&own)[items]) {
    const shifted<Source> striped{source, group.rank()};
    gpu::zero_fill(own);
    count = static_cast<int>(Group::opaque(count));
    IMPEL_UNROLL
    for (int k = 0; k < items; ++k) {
      if (k * threads + group.rank() < count) own[k].put(striped(k * threads));
    }
  }

  template <class Group>
  IMPEL_KERNEL_CODE void clear_bins(const Group& group) {
    auto* const quads = reinterpret_cast<four_words*>(bin_words());
    IMPEL_UNROLL
    for (int k = 0; k < bin_count / 8; k += threads) quads[k + group.rank()] = {};
  }

  template <class Group>
  IMPEL_KERNEL_CODE extent measure(const Group& group, const slot<key> (&keys)[items], int count, code limit,
                                   const Encoder& encode) {
    extent own{~code{0}, 0, 0};
    IMPEL_UNROLL
    for (int k = 0; k < items; ++k) {
      if (k * threads + group.rank() >= count) continue;
      const code next = encode(keys[k].value);
      if (next <= limit) own = {detail::min(own.least, next), detail::max(own.greatest, next), own.count + 1};
    }
    const auto over_warp = [&](const extent& part) {
      return extent{static_cast<code>(~group.warp_max(static_cast<code>(~part.least))), group.warp_max(part.greatest),
                    static_cast<int>(group.warp_sum(part.count))};
    };
    own = over_warp(own);
    if (group.lane() == 0) extents_[group.warp()] = own;
    group.sync();
    constexpr int warps = threads / Group::width;
    own = {~code{0}, 0, 0};
    for (int warp = group.lane(); warp < warps; warp += Group::width) {
      own = {detail::min(own.least, extents_[warp].least), detail::max(own.greatest, extents_[warp].greatest),
             own.count + extents_[warp].count};
    }
    return over_warp(own);
  }

  /// Turns the bins' 16-bit counts into their starts, and returns the block's sum of `pairs`, or something too large.
  template <class Group>
  IMPEL_KERNEL_CODE std::uint32_t sum_bins(const Group& group, std::uint32_t pairs) {
    constexpr int own_quads = bin_count / 8 / threads;
    auto* const quads = reinterpret_cast<four_words*>(bin_words()) + group.rank() * own_quads;
    pairs = group.warp_sum(pairs);
    group.sync();
    four_words own[own_quads];
    std::uint32_t both_halves = 0;
    IMPEL_UNROLL
    for (int k = 0; k < 4 * own_quads; ++k) {
      if (k % 4 == 0) own[k / 4] = quads[k / 4];
      both_halves += own[k / 4].words[k % 4];
    }
    const std::uint32_t own_count = (both_halves & 0xffff) + (both_halves >> 16);
    std::uint32_t start = gpu::warp_inclusive_sum(group, own_count) - own_count;
    if (group.lane() == Group::width - 1) sums_[group.warp()] = {start + own_count, pairs};
    group.sync();
    warp_sums others{0, 0};
    for (int warp = group.lane(); warp < threads / Group::width; warp += Group::width) {
      others = {others.rows + (warp < group.warp() ? sums_[warp].rows : 0), others.pairs + sums_[warp].pairs};
    }
    start += group.warp_sum(others.rows);
    IMPEL_UNROLL
    for (int k = 0; k < 4 * own_quads; ++k) {
      std::uint32_t& word = own[k / 4].words[k % 4];
      const std::uint32_t counts = word;
      word = start * 0x10001 + (counts << 16);
      start += counts * 0x10001 >> 16;
      if (k % 4 == 3) quads[k / 4] = own[k / 4];
    }
    if (group.rank() == threads - 1) bin_words()[bin_count / 2] = start;
    group.sync();
    return group.warp_sum(others.pairs);
  }

  template <class Group, class EntryOf>
  IMPEL_KERNEL_CODE void rank_in_bins(const Group& group, int count, std::uint32_t (&places)[items],
                                      const EntryOf& entry_of) {
    const auto* const starts = reinterpret_cast<const std::uint16_t*>(bin_words());
    auto* const entries = reinterpret_cast<code*>(bytes_);
    const auto rows_from_own = static_cast<int>(Group::opaque(count - group.rank()));
    for_each_stripe(count, [&](int k) {
      const std::uint32_t start = starts[places[k] >> 16];
      const std::uint32_t size = starts[(places[k] >> 16) + 1] - start;
      const bool has_rivals = size > 1 && k * threads < rows_from_own;
      places[k] = start << 18 | (has_rivals ? size << 9 : 0) | (places[k] & 511);
    });
    if (starts_offset == 0) group.sync();
    const auto rivals = [&](int k) { return places[k] >> 9 & 511; };
    for_each_stripe(count, [&](int k) {
      if (rivals(k) != 0) entries[(places[k] >> 18) + (places[k] & 511)] = entry_of(k);
    });
    group.sync();
    for_each_stripe(count, [&](int k) {
      const code* const bin = entries + (places[k] >> 18);
      const code own = entry_of(k);
      std::uint32_t less = 0;
      IMPEL_UNROLL
      for (std::uint32_t other = 0; other < usual_bin; ++other) {
        if (other < rivals(k)) less += bin[other] < own ? 1 : 0;
      }
      places[k] = (places[k] & ~511U) | less;
    });
    for_each_stripe(count, [&](int k) {
      const code* const bin = entries + (places[k] >> 18);
      const std::uint32_t size = rivals(k);
      places[k] = (places[k] >> 18) + (places[k] & 511);
      IMPEL_NO_UNROLL
      for (std::uint32_t other = usual_bin; other < size; other += 2) {
        const code second = other + 1 < size ? bin[other + 1] : entry_of(k);
        places[k] += (bin[other] < entry_of(k) ? 1 : 0) + (second < entry_of(k) ? 1 : 0);
      }
    });
  }

  /// Through shared memory, so that global memory sees stripes.
  template <class Group>
  IMPEL_KERNEL_CODE void move_rows(const Group& group, const rows<Keys, Values>& from, const rows<Keys, Values>& to,
                                   index first, int count, const slot<key> (&keys)[items],
                                   const std::uint32_t (&places)[items]) {
    const auto for_own_rows = [&](const auto& f) {
      const auto own_count = static_cast<int>(Group::opaque(count));
      IMPEL_UNROLL
      for (int k = 0; k < items; ++k) {
        if (k * threads + group.rank() < own_count) f(k, k * threads + group.rank());
      }
    };
    const auto write = [&](const auto& staged, const auto& column) {
      for_own_rows([&](int k, int p) {
        column(first + group.rank() + k * threads, value_t<std::decay_t<decltype(staged)>>(staged(p)));
      });
    };
    const Keys staged_keys = gpu::columns_at<tile, Keys>(bytes_);
    if constexpr (is_discard_v<Values>) {
      group.sync();
      for_own_rows([&](int k, int /*p*/) { staged_keys(places[k], keys[k].value); });
      group.sync();
      write(staged_keys, to.keys);
    } else {
      const Values staged_values =
          gpu::columns_at<tile, Values>(bytes_ + (moves_whole_rows ? tile * row_bytes_v<Keys> : 0));
      slot<value_t<Values>> values[items];
      load(group, shifted<Values>{from.values, first}, count, values);
      group.sync();
      for_own_rows([&](int k, int /*p*/) { staged_keys(places[k], keys[k].value); });
      if constexpr (!moves_whole_rows) {
        group.sync();
        write(staged_keys, to.keys);
        group.sync();
      }
      for_own_rows([&](int k, int /*p*/) { staged_values(places[k], values[k].value); });
      group.sync();
      if constexpr (moves_whole_rows) write(staged_keys, to.keys);
      write(staged_values, to.values);
    }
  }

  struct warp_sums {
    std::uint32_t rows;
    std::uint32_t pairs;
  };

  static constexpr int staged_bytes =
      tile * (moves_whole_rows ? row_bytes : static_cast<int>(detail::max(row_bytes_v<Keys>, row_bytes_v<Values>)));

  union {
    merger merger_;
    alignas(32) unsigned char bytes_[detail::max(detail::max(staged_bytes, entry_bytes), starts_offset + starts_bytes)];
  };
  extent extents_[threads / 16];
  warp_sums sums_[threads / 16];
};

}  // namespace detail::gpu::radix
IMPEL_NAMESPACE_END
