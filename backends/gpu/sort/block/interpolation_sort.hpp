// A block's stable sort of one tile of radix keys in shared memory. Its cost does not depend on the width of the keys.
//
// The keys are distributed over 8,192 bins by linear interpolation between the tile's least and greatest code. Evenly
// spread keys leave one or two in a bin, and each then finds its rank by comparing (code, position) with the rest of
// its bin. If the codes span only a small range, each code gets several bins and the position chooses among them, so
// duplicates spread out too. A tile whose bins turn out too full is merge sorted instead.
#pragma once

#include "../../block/prefix.hpp"
#include "merge_sort.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class Keys, class Values, class Encoder>
class block_interpolation_sort {
  using config = tuning::block_interpolation_sort;
  using key = value_t<Keys>;
  using view = key_value_view<Keys, Values>;

 public:
  using code = unsigned_of<detail::max<std::size_t>(sizeof(typename Encoder::bits), 4)>;
  static constexpr int threads = config::threads(element_bytes_v<Keys>);
  static constexpr int resident_blocks = config::resident_blocks;

 private:
  using merge_sorter = block_merge_sort<Keys, Values, encoded_less<Encoder>, threads, config::max_items(sizeof(code))>;
  static constexpr int items = merge_sorter::items;

 public:
  static constexpr int tile = merge_sorter::tile;

  /// Of the items [first, first + count) of `from`, sorts those with codes up to `limit` into the same range of `to`,
  /// and returns their number. There must be at least one, and they must all precede the others. `from` and
  /// `to` may be the same view, and `count` is at most `tile`.
  template <class Group>
  IMPEL_KERNEL_CODE int operator()(const Group& group, const view& from, const view& to, index first, int count,
                                   code limit, const Encoder& encode) {
    // Load the keys and find their range.
    slot<key> keys[items];
    load_striped(group, shifted<Keys>{from.keys, first}, count, keys);
    clear_bins(group);
    const key_range range = find_range(group, keys, count, encode(from.keys(first)), limit, encode);
    const interpolation map(group, range);

    // Count the keys of each bin. Two 16-bit counters share a word. `ranks` gets each key's bin in its upper half, and
    // its order of arrival in that bin in the lower. A thread without a key adds zero to a word of its own.
    std::uint32_t ranks[items] = {};
    std::uint32_t collisions = 0;
    for_each_stripe(range.count, [&](int k) {
      const int position = k * threads + group.rank();
      const std::uint32_t is_valid = position < range.count ? 1 : 0;
      const std::uint32_t bin = is_valid != 0 ? map.bin(encode(keys[k].value), position) : 2 * group.rank();
      const std::uint32_t half = bin % 2 * 16;
      const std::uint32_t arrival = group.add_shared(bin_words() + bin / 2, is_valid << half) >> half & 0xffff;
      ranks[k] = bin << 16 | arrival;
      collisions += is_valid * arrival;
    });

    // Scan the counts. Fall back to the merge sort if ranking within the bins would take too long.
    if (scan_bins(group, collisions) > max_collisions) {
      merge_sorter_(group, from, to, first, range.count, encoded_less<Encoder>{encode});
      return range.count;
    }

    // Rank the keys within their bins, and move the items to their ranks.
    rank_in_bins(group, range.count, ranks,
                 [&](int k) { return map.tag(encode(keys[k].value), k * threads + group.rank()); });
    scatter(group, from, to, first, range.count, keys, ranks);
    return range.count;
  }

 private:
  static constexpr int bin_bits = 13;
  static constexpr int bin_count = 1 << bin_bits;
  static_assert(tile <= bin_count, "a tag holds a position in bin_bits bits");
  /// A collision is a pair of keys in one bin.
  static constexpr std::uint32_t max_collisions = config::max_collisions;
  static_assert(max_collisions < 511 * 510 / 2, "rank_in_bins holds the size of a bin in nine bits");

  // The bins' starts and the tags share their memory with each other if they must, and later with the items.
  static constexpr int item_bytes = item_bytes_v<Keys, Values>;
  static constexpr bool exchanges_whole_items = tile * item_bytes <= tuning::sort_tile_bytes;
  static constexpr int exchange_bytes = tile * (exchanges_whole_items ? item_bytes : exchange_bytes_v<Keys, Values>);
  static constexpr int starts_bytes = 2 * bin_count + 16;
  static constexpr int tags_bytes = tile * static_cast<int>(sizeof(code));
  static constexpr int starts_offset = tags_bytes + starts_bytes <= tuning::sort_tile_bytes ? tags_bytes : 0;

  static constexpr int code_bits = 8 * sizeof(code);

  struct key_range {
    code least;
    code greatest;
    std::uint32_t significant_bits;  // the codes differ only in this many of their top bits
    int count;
  };

  /// Maps a key's code and position to a bin, and to a tag that gives the stable order within that bin.
  struct interpolation {
    code least;
    int shift;
    std::uint32_t bins_per_code = 1;
    std::uint32_t bins_per_position = 0;  // fixed point, with 16 bits of fraction

    template <class Group>
    IMPEL_KERNEL_CODE interpolation(const Group& /*group*/, const key_range& range) : least(range.least) {
      // Low bits that are the same in all codes would leave most bins empty, so they are shifted out.
      const int constant_bits = code_bits - static_cast<int>(range.significant_bits);
      const code spread = (range.greatest - least) >> constant_bits;
      shift = constant_bits + detail::max(Group::highest_bit(static_cast<code>(spread | 1)) + 1 - bin_bits, 0);
      if (spread >= bin_count / config::min_bins_per_code) return;
      // This division is in floating point because SYCL's CPU device executes it even when the function has returned
      // above, and an integer division by zero would trap.
      const float available = bin_count / static_cast<float>(static_cast<std::uint32_t>(spread) + 1);
      // An odd number avoids bank conflicts.
      bins_per_code = (static_cast<std::uint32_t>(available) - 1) | 1;
      bins_per_position = (bins_per_code << 16) / range.count;
    }
    IMPEL_KERNEL_CODE std::uint32_t bin(code key_code, int position) const {
      return static_cast<std::uint32_t>((key_code - least) >> shift) * bins_per_code +
             (position * bins_per_position >> 16);
    }
    /// The bits of the code that overflow are the same throughout a bin.
    IMPEL_KERNEL_CODE code tag(code key_code, int position) const { return (key_code - least) << bin_bits | position; }
  };

  struct alignas(16) four_words {
    std::uint32_t words[4];
  };

  struct warp_totals {
    std::uint32_t keys;
    std::uint32_t collisions;
  };

  /// Calls f(k) for every stripe k of the tile that holds keys, and perhaps for a few that do not. The stripes go in
  /// batches, because a branch around each one would keep their memory accesses from overlapping.
  template <class F>
  static IMPEL_KERNEL_CODE void for_each_stripe(int count, const F& f) {
    constexpr int batch = config::stripes_per_batch;
    IMPEL_UNROLL
    for (int first = 0; first < items; first += batch) {
      if (first * threads >= count) continue;
      IMPEL_UNROLL
      for (int k = first; k < first + batch; ++k) {
        if (k < items) f(k);
      }
    }
  }

  IMPEL_KERNEL_CODE std::uint32_t* bin_words() { return reinterpret_cast<std::uint32_t*>(bytes_ + starts_offset); }

  template <class Group, class Source, class T>
  static IMPEL_KERNEL_CODE void load_striped(const Group& group, const Source& source, int count,
                                             slot<T> (&own)[items]) {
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
    auto* const vectors = reinterpret_cast<four_words*>(bin_words());
    IMPEL_UNROLL
    for (int k = 0; k < bin_count / 8; k += threads) vectors[k + group.rank()] = {};
  }

  /// A block-wide reduction over the keys whose codes are at most `limit`. `reference` is the code of any one of them.
  /// Every thread gets the result.
  template <class Group>
  IMPEL_KERNEL_CODE key_range find_range(const Group& group, const slot<key> (&keys)[items], int count, code reference,
                                         code limit, const Encoder& encode) {
    key_range own{~code{0}, 0, 0, 0};
    code differences = code{1} << (code_bits - 1);
    IMPEL_UNROLL
    for (int k = 0; k < items; ++k) {
      if (k * threads + group.rank() >= count) continue;
      const code next = encode(keys[k].value);
      differences |= next ^ reference;
      if (next <= limit) own = {detail::min(own.least, next), detail::max(own.greatest, next), 0, own.count + 1};
    }
    own.significant_bits = code_bits - Group::highest_bit(static_cast<code>(differences & (code{0} - differences)));
    const auto warp_reduce = [&](const key_range& part) {
      return key_range{static_cast<code>(~group.warp_max(static_cast<code>(~part.least))),
                       group.warp_max(part.greatest), group.warp_max(part.significant_bits),
                       static_cast<int>(group.warp_sum(part.count))};
    };
    own = warp_reduce(own);
    if (group.lane() == 0) warp_ranges_[group.warp()] = own;
    group.sync();
    own = {~code{0}, 0, 0, 0};
    for (int warp = group.lane(); warp < threads / Group::width; warp += Group::width) {
      const key_range& other = warp_ranges_[warp];
      own = {detail::min(own.least, other.least), detail::max(own.greatest, other.greatest),
             detail::max(own.significant_bits, other.significant_bits), own.count + other.count};
    }
    return warp_reduce(own);
  }

  /// Replaces the bins' counts by their exclusive prefix sums, and returns the block's total of `collisions`.
  template <class Group>
  IMPEL_KERNEL_CODE std::uint32_t scan_bins(const Group& group, std::uint32_t collisions) {
    constexpr int own_vectors = bin_count / 8 / threads;
    auto* const vectors = reinterpret_cast<four_words*>(bin_words()) + group.rank() * own_vectors;
    collisions = group.warp_sum(collisions);
    group.sync();

    // Sum this thread's bins, two at a time, and scan those sums over the block.
    four_words own[own_vectors];
    std::uint32_t both_halves = 0;
    IMPEL_UNROLL
    for (int k = 0; k < 4 * own_vectors; ++k) {
      if (k % 4 == 0) own[k / 4] = vectors[k / 4];
      both_halves += own[k / 4].words[k % 4];
    }
    const std::uint32_t own_count = (both_halves & 0xffff) + (both_halves >> 16);
    std::uint32_t start = gpu::warp_inclusive_sum(group, own_count) - own_count;
    if (group.lane() == Group::width - 1) warp_totals_[group.warp()] = {start + own_count, collisions};
    group.sync();
    warp_totals others{0, 0};
    for (int warp = group.lane(); warp < threads / Group::width; warp += Group::width) {
      others = {others.keys + (warp < group.warp() ? warp_totals_[warp].keys : 0),
                others.collisions + warp_totals_[warp].collisions};
    }
    start += group.warp_sum(others.keys);

    // Write the starts. A multiplication by 0x10001 adds the lower half of a word to the upper.
    IMPEL_UNROLL
    for (int k = 0; k < 4 * own_vectors; ++k) {
      std::uint32_t& word = own[k / 4].words[k % 4];
      const std::uint32_t counts = word;
      word = start * 0x10001 + (counts << 16);
      start += counts * 0x10001 >> 16;
      if (k % 4 == 3) vectors[k / 4] = own[k / 4];
    }
    if (group.rank() == threads - 1) bin_words()[bin_count / 2] = start;
    group.sync();
    return group.warp_sum(others.collisions);
  }

  /// Turns each key's bin and order of arrival into its rank in the tile.
  template <class Group, class TagOf>
  IMPEL_KERNEL_CODE void rank_in_bins(const Group& group, int count, std::uint32_t (&ranks)[items],
                                      const TagOf& tag_of) {
    constexpr std::uint32_t unrolled = config::unrolled_bin_size;
    const auto* const starts = reinterpret_cast<const std::uint16_t*>(bin_words());
    auto* const tags = reinterpret_cast<code*>(bytes_);
    const auto remaining = static_cast<int>(Group::opaque(count - group.rank()));

    // Pack three fields into each register: the start of the bin from bit 18 up, its size in bits 9 to 17, and an
    // offset within it in bits 0 to 8. A key that is alone in its bin needs no ranking, and gets a size of zero.
    for_each_stripe(count, [&](int k) {
      const std::uint32_t start = starts[ranks[k] >> 16];
      const std::uint32_t size = starts[(ranks[k] >> 16) + 1] - start;
      const bool needs_ranking = size > 1 && k * threads < remaining;
      ranks[k] = start << 18 | (needs_ranking ? size << 9 : 0) | (ranks[k] & 511);
    });
    if (starts_offset == 0) group.sync();
    const auto bin_size = [&](int k) { return ranks[k] >> 9 & 511; };

    // Store the tags bin by bin, in order of arrival.
    for_each_stripe(count, [&](int k) {
      if (bin_size(k) != 0) tags[(ranks[k] >> 18) + (ranks[k] & 511)] = tag_of(k);
    });
    group.sync();

    // Count the smaller tags in the bin: the first few without a loop, and then any others.
    for_each_stripe(count, [&](int k) {
      const code* const bin = tags + (ranks[k] >> 18);
      const code own = tag_of(k);
      std::uint32_t smaller = 0;
      IMPEL_UNROLL
      for (std::uint32_t other = 0; other < unrolled; ++other) {
        if (other < bin_size(k)) smaller += bin[other] < own ? 1 : 0;
      }
      ranks[k] = (ranks[k] & ~511U) | smaller;
    });
    for_each_stripe(count, [&](int k) {
      const code* const bin = tags + (ranks[k] >> 18);
      const std::uint32_t size = bin_size(k);
      ranks[k] = (ranks[k] >> 18) + (ranks[k] & 511);
      IMPEL_NO_UNROLL
      for (std::uint32_t other = unrolled; other < size; other += 2) {
        const code second = other + 1 < size ? bin[other + 1] : tag_of(k);
        ranks[k] += (bin[other] < tag_of(k) ? 1 : 0) + (second < tag_of(k) ? 1 : 0);
      }
    });
  }

  /// Moves the items to their ranks through shared memory, so that the global stores are coalesced.
  template <class Group>
  IMPEL_KERNEL_CODE void scatter(const Group& group, const view& from, const view& to, index first, int count,
                                 const slot<key> (&keys)[items], const std::uint32_t (&ranks)[items]) {
    const auto for_own_items = [&](const auto& f) {
      const auto own_count = static_cast<int>(Group::opaque(count));
      IMPEL_UNROLL
      for (int k = 0; k < items; ++k) {
        if (k * threads + group.rank() < own_count) f(k, k * threads + group.rank());
      }
    };
    const auto write = [&](const auto& sorted, const auto& column) {
      for_own_items([&](int k, int p) {
        column(first + group.rank() + k * threads, value_t<std::decay_t<decltype(sorted)>>(sorted(p)));
      });
    };
    const Keys shared_keys = gpu::columns_at<tile, Keys>(bytes_);
    if constexpr (is_discard_v<Values>) {
      group.sync();
      for_own_items([&](int k, int /*p*/) { shared_keys(ranks[k], keys[k].value); });
      group.sync();
      write(shared_keys, to.keys);
    } else {
      const Values shared_values =
          gpu::columns_at<tile, Values>(bytes_ + (exchanges_whole_items ? tile * element_bytes_v<Keys> : 0));
      slot<value_t<Values>> values[items];
      load_striped(group, shifted<Values>{from.values, first}, count, values);
      group.sync();
      for_own_items([&](int k, int /*p*/) { shared_keys(ranks[k], keys[k].value); });
      if constexpr (!exchanges_whole_items) {
        group.sync();
        write(shared_keys, to.keys);
        group.sync();
      }
      for_own_items([&](int k, int /*p*/) { shared_values(ranks[k], values[k].value); });
      group.sync();
      if constexpr (exchanges_whole_items) write(shared_keys, to.keys);
      write(shared_values, to.values);
    }
  }

  union {
    merge_sorter merge_sorter_;
    alignas(
        32) unsigned char bytes_[detail::max(detail::max(exchange_bytes, tags_bytes), starts_offset + starts_bytes)];
  };
  key_range warp_ranges_[threads / 16];
  warp_totals warp_totals_[threads / 16];
};

IMPEL_TUNED_NAMESPACE_END
