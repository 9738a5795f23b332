// A block's stable sort of one tile of radix keys in shared memory. Its usual cost does not depend on their width.
//
// It sorts 32-bit tags, each of which has the top bits of a key's code above the key's position, and then gathers the
// items. The tags are distributed over a few thousand bins by linear interpolation between the tile's least and
// greatest code. The position acts as a fraction of the code, so duplicates spread out too. Evenly spread keys leave
// only a few tags in any bin, and a transposition sort finishes those. If a bin is too full for that, the tile gets an
// LSD radix sort.
#pragma once

#include "../key_value.hpp"
#include "radix_rank.hpp"
#include "transposition_sort.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class Keys, class Values, class Encoder, class Config>
class block_interpolation_sort {
  using key = value_t<Keys>;
  using value = value_t<std::conditional_t<is_discard_v<Values>, Keys, Values>>;
  using view = key_value_view<Keys, Values>;
  static constexpr int key_bytes = element_bytes_v<Keys>;
  static constexpr int value_bytes = element_bytes_v<Values>;

 public:
  using code = unsigned_of<detail::max<std::size_t>(sizeof(typename Encoder::bits), 4)>;
  static constexpr int threads = Config::threads(key_bytes, value_bytes);
  static constexpr int resident_blocks = Config::resident_blocks;
  static constexpr int items = Config::items(key_bytes, value_bytes);
  static constexpr int tile = threads * items;

  /// Of the items [first, first + count) of `from`, sorts those with codes up to a limit into the same range of `to`,
  /// and returns their number. They must all precede the others. `from` and `to` may be the same view, and `count` is
  /// at most `tile`. find_limit() runs while the keys load. It returns a limit that admits at least one item, and all
  /// if the tile is not full, or no value to leave the items as they are.
  template <class Group, class FindLimit>
  IMPEL_KERNEL_CODE int operator()(const Group& group, const view& from, const view& to, index first, int count,
                                   const FindLimit& find_limit, const Encoder& encode) {
    // Load the keys and find their range.
    slot<key> keys[items];
    const Keys unsorted_keys = from.advanced(first).in_global_memory(group).keys;
    radix::load_batches<threads>(group, unsorted_keys, group.rank(), count, stripes_of(count), keys);
    const code reference = encode(unsorted_keys(0));
    maybe<code> limit = find_limit();
    if (!limit) return count;
    const int bin_threads =
        detail::min(detail::divide_up(Config::bins_per_item * count + bank_count, bin_items), threads);
    if (group.rank() < bin_threads) own_bins(group) = {};
    const key_range range = find_range(group, keys, count, reference, *limit, encode);
    count = range.count;

    // Keep the keys in shared memory, and count those of each bin. Each of `places` has an item's bin
    // in its upper half, and its rank in that bin in the lower. Positions past the end count in spare bins.
    const interpolation map(group, range, bin_threads * bin_items - bank_count);
    std::uint32_t places[items] = {};
    const auto rank = static_cast<int>(Group::opaque(group.rank()));
    radix::for_batches<items>(
        stripes_of(count),
        [&](int k) {
          const int position = k * threads + rank;
          shared_keys()(position, keys[k].value);
          const std::uint32_t prefix = map.prefix(encode(keys[k].value));
          places[k] = k * threads < count - rank ? map.bin(prefix, position) : bin_count + group.rank() % bank_count;
          return group.add_shared(bins() + places[k], 1);
        },
        [&](int k, std::uint32_t earlier) { places[k] = places[k] << 16 | (earlier & 0xffff); });
    const int largest_bin = scan_bins(group, bin_threads);

    if (largest_bin <= detail::min(Config::max_bin_size, Group::width)) {
      // Put the tags in their bins, where the counters were. Padding follows them.
      radix::for_batches<items>(stripes_of(count),
                                [&](int k) { places[k] = (places[k] & 0xffff) + bins()[places[k] >> 16]; });
      group.sync();
      const int own_items = stripes_of(count - group.rank());
      radix::for_batches<items>(
          stripes_of(count), [&](int k) { return map.prefix(encode(key(shared_keys()(k * threads + rank)))); },
          [&](int k, std::uint32_t prefix) {
            if (k < own_items) tags()[places[k]] = (prefix << position_bits) + k * threads + rank;
          });
      const int padded = detail::max(detail::round_up(count, Group::width * items),
                                     detail::min(detail::round_up(count, radix::items_per_batch * threads), tile));
      IMPEL_NO_UNROLL
      for (int p = count + rank; p < padded; p += threads) tags()[p] = ~position_mask | p;
      group.sync();

      // Sort the tags.
      gpu::block_transposition_sort<items>(group, tags(), count, largest_bin);
      if (map.drops_bits) sort_ties(group, count, encode);
    } else {
      sort_by_digits(group, range, encode);
    }
    gather(gpu::with_opaque_rank<threads>(group), from.advanced(first).in_global_memory(group).values,
           to.advanced(first), count);
    return count;
  }

 private:
  static constexpr int bin_items = detail::max(items, Config::min_bins_per_thread);
  static constexpr int bin_count = threads * bin_items;
  /// So many bins are left unused. The bins of evenly spaced codes then spread over the banks of shared memory.
  static constexpr int bank_count = 32;
  static constexpr int position_bits = detail::log2_of(tile - 1) + 1;
  static constexpr int prefix_bits = 18;
  static constexpr std::uint32_t position_mask = (1U << position_bits) - 1;
  static_assert(prefix_bits + position_bits <= 32 && items < 32);

  // The first part of the memory holds the bins, and later the tags or the counters of sort_by_digits, for warps of 16.
  // The second holds the keys. In the end the values pass through both.
  static constexpr int tags_bytes = detail::max(4 * (bin_count + bank_count), threads / 16 * radix::bins * 2);
  static constexpr int bytes = detail::max(tags_bytes + key_bytes * tile, value_bytes* tile);

  IMPEL_KERNEL_CODE std::uint32_t* tags() { return reinterpret_cast<std::uint32_t*>(bytes_); }
  IMPEL_KERNEL_CODE std::uint32_t* bins() { return tags(); }
  template <class Group>
  IMPEL_KERNEL_CODE blocked_words<bin_items>& own_bins(const Group& group) {
    return reinterpret_cast<blocked_words<bin_items>*>(bytes_)[group.rank()];
  }
  IMPEL_KERNEL_CODE Keys shared_keys() { return gpu::columns_at<tile, Keys>(bytes_ + tags_bytes); }
  IMPEL_KERNEL_CODE code code_of(std::uint32_t tag, const Encoder& encode) {
    return encode(key(shared_keys()(tag & position_mask)));
  }

  struct key_range {
    code least;
    code greatest;
    code alignment_mask;  // has a set bit from the lowest bit in which two codes differ upwards
    int count;
  };

  /// Maps a code to its prefix, which is the top bits of its distance from the least code, and that to a bin.
  struct interpolation {
    code least;
    int shift;
    bool drops_bits;  // different codes may have the same prefix
    // These are in fixed point, with prefix_bits bits of fraction.
    std::uint32_t bins_per_prefix;
    std::uint32_t bins_per_position;

    template <class Group>
    IMPEL_KERNEL_CODE interpolation(const Group& /*group*/, const key_range& range, std::uint32_t bins)
        : least(range.least) {
      const code spread = range.greatest - least;
      const int constant_bits = spread == 0 ? 0 : Group::popcount(static_cast<code>(~range.alignment_mask));
      shift = detail::max(Group::highest_bit(static_cast<code>(spread | 1)) + 1 - prefix_bits, constant_bits);
      drops_bits = shift > constant_bits;
      bins_per_prefix = (bins << prefix_bits) / (prefix(range.greatest) + 1);
      bins_per_position = bins_per_prefix / range.count;
    }
    IMPEL_KERNEL_CODE std::uint32_t prefix(code key_code) const {
      return static_cast<std::uint32_t>((key_code - least) >> shift);
    }
    IMPEL_KERNEL_CODE std::uint32_t bin(std::uint32_t key_prefix, int position) const {
      return (key_prefix * bins_per_prefix + position * bins_per_position) >> prefix_bits;
    }
  };

  /// How many items each thread has, in the striped arrangement.
  static IMPEL_KERNEL_CODE int stripes_of(int count) {
    return static_cast<int>(static_cast<std::uint32_t>(count + threads - 1) / threads);
  }

  template <class Group>
  static IMPEL_KERNEL_CODE void clear(const Group& group, void* first, int byte_count) {
    IMPEL_UNROLL
    for (int k = 0; k < byte_count / 16; k += threads) {
      if (k + group.rank() < byte_count / 16) static_cast<blocked_words<4>*>(first)[k + group.rank()] = {};
    }
  }

  /// A block-wide reduction over the keys whose codes are at most `limit`. `reference` is the code of any one of them.
  template <class Group>
  IMPEL_KERNEL_CODE key_range find_range(const Group& group, const slot<key> (&keys)[items], int count, code reference,
                                         code limit, const Encoder& encode) {
    key_range own{~code{0}, 0, 0, 0};
    code differences = 0;
    code headroom = limit;  // below the limit. For a code above it, the difference wraps around to a greater number.
    radix::for_batches<items>(stripes_of(count), [&](int k) {
      const code next = encode(keys[k].value);
      differences |= next ^ reference;
      own.least = detail::min(own.least, next);
      headroom = detail::min<code>(headroom, limit - next);
      own.count += next <= limit ? 1 : 0;
    });
    own.greatest = limit - headroom;
    own.alignment_mask = differences | (code{0} - differences);
    const auto warp_reduce = [&](const key_range& part) {
      return key_range{static_cast<code>(~group.warp_max(static_cast<code>(~part.least))),
                       group.warp_max(part.greatest), group.warp_max(part.alignment_mask),
                       static_cast<int>(group.warp_sum(part.count))};
    };
    own = warp_reduce(own);
    if (group.lane() == 0) warp_ranges_[group.warp()] = own;
    group.sync();
    own = {~code{0}, 0, 0, 0};
    for (int warp = group.lane(); warp < threads / Group::width; warp += Group::width) {
      const key_range& other = warp_ranges_[warp];
      own = {detail::min(own.least, other.least), detail::max(own.greatest, other.greatest),
             own.alignment_mask | other.alignment_mask, own.count + other.count};
    }
    own = warp_reduce(own);
    own.count = detail::min(own.count, count);  // the last key has been loaded again for each position past it
    return own;
  }

  /// Replaces the bins' counts by their exclusive prefix sums, and returns the largest count.
  template <class Group>
  IMPEL_KERNEL_CODE int scan_bins(const Group& group, int bin_threads) {
    // Sum this thread's bins, and scan those sums over the block. A warp's total and its largest bin share a word.
    group.sync();
    blocked_words<bin_items> own{};
    if (group.rank() < bin_threads) own = own_bins(group);
    std::uint32_t own_count = 0;
    std::uint32_t largest = 0;
    IMPEL_UNROLL
    for (const std::uint32_t word : own.words) {
      own_count += word;
      largest = detail::max(largest, word);
    }
    std::uint32_t start = gpu::warp_inclusive_sum(group, own_count) - own_count;
    largest = group.warp_max(largest) << 16;
    if (group.lane() == Group::width - 1) warp_totals_[group.warp()] = largest | (start + own_count);
    group.sync();
    std::uint32_t earlier = 0;
    for (int warp = group.lane(); warp < threads / Group::width; warp += Group::width) {
      earlier += warp < group.warp() ? warp_totals_[warp] & 0xffff : 0;
      largest = detail::max(largest, warp_totals_[warp]);
    }
    start += group.warp_sum(earlier);

    // Write the starts.
    IMPEL_UNROLL
    for (std::uint32_t& word : own.words) {
      const std::uint32_t count = word;
      word = start;
      start += count;
    }
    if (group.rank() < bin_threads) own_bins(group) = own;
    group.sync();
    return static_cast<int>(group.warp_max(largest) >> 16);
  }

  /// Orders each run of tags with one prefix by the whole codes. Such runs are short and rare, so the thread in whose
  /// part one starts gives it an insertion sort.
  template <class Group>
  IMPEL_KERNEL_CODE void sort_ties(const Group& group, int count, const Encoder& encode) {
    std::uint32_t* const own = tags() + group.rank() * items;
    const int remaining = count - group.rank() * items;
    const auto are_tied = [](std::uint32_t a, std::uint32_t b) { return (a ^ b) <= position_mask; };

    // Bit k of `tied` says that tag k ties with its predecessor. `end` is where the thread's last run ends.
    std::uint32_t tied = 0;
    int end = items;
    if (remaining > 0) {
      const auto loaded = *reinterpret_cast<const blocked_words<items>*>(own);
      tied = group.rank() > 0 && are_tied(own[-1], loaded.words[0]) ? 1 : 0;
      IMPEL_UNROLL
      for (int k = 1; k < items; ++k) tied |= are_tied(loaded.words[k - 1], loaded.words[k]) ? 1U << k : 0;
      while (end < remaining && are_tied(loaded.words[items - 1], own[end])) ++end;
      tied |= end > items ? 1U << items : 0;
      if (remaining < items) tied &= (1U << remaining) - 1;
    }
    group.sync();

    for (std::uint32_t starts = tied >> 1 & ~tied; starts != 0; starts &= starts - 1) {
      const int start = Group::highest_bit(starts & (0 - starts));
      for (int next = start + 1; next < end && (tied >> detail::min(next, items) & 1) != 0; ++next) {
        const std::uint32_t tag = own[next];
        int place = next;
        for (; place > start && code_of(tag, encode) < code_of(own[place - 1], encode); --place) {
          own[place] = own[place - 1];
        }
        own[place] = tag;
      }
    }
    group.sync();
  }

  /// An LSD radix sort of the positions, which it leaves in the tags. Each warp holds consecutive ones in registers.
  template <class Group>
  IMPEL_KERNEL_CODE void sort_by_digits(const Group& group, const key_range& range, const Encoder& encode) {
    constexpr int rank_shift = position_bits + radix::digit_bits;
    static_assert(Group::width * items <= 1 << (32 - rank_shift), "a register holds a position, a bin and a rank");
    auto* const counts = reinterpret_cast<std::uint16_t*>(bytes_);
    std::uint16_t* const own_counts = counts + group.warp() * radix::bins;
    const int stripes =
        detail::min(detail::round_up(detail::divide_up(range.count, threads), radix::items_per_batch), items);
    const int first = group.warp() * Group::width * stripes + group.lane();
    std::uint32_t own[items] = {};
    radix::for_batches<items>(stripes, [&](int k) { own[k] = first + k * Group::width; });

    // A tile that interpolation has not spread has different codes, so there is at least one pass.
    const code spread = range.greatest - range.least;
    IMPEL_NO_UNROLL
    for (int shift = Group::popcount(static_cast<code>(~range.alignment_mask)); shift <= Group::highest_bit(spread);
         shift += radix::digit_bits) {
      group.sync();
      clear(group, counts, threads / Group::width * radix::bins * 2);
      group.sync();
      // Positions past the end stay there, since they count as the last keys of the last bin.
      radix::for_batches<items>(stripes, [&](int k) {
        std::uint32_t bin = radix::bins - 1;
        if (static_cast<int>(own[k]) < range.count) bin &= (code_of(own[k], encode) - range.least) >> shift;
        own[k] |= bin << position_bits | radix::rank_in_warp(group, own_counts, bin) << rank_shift;
      });
      radix::scan_warp_counts<threads>(group, counts, counts, warp_totals_,
                                       [](int /*bin*/, std::uint32_t /*count*/) {});
      radix::for_batches<items>(stripes, [&](int k) {
        const std::uint32_t place = own_counts[(own[k] >> position_bits) % radix::bins] + (own[k] >> rank_shift);
        own[k] = (own[k] & position_mask) | place << 16;
      });
      group.sync();
      radix::for_batches<items>(stripes, [&](int k) { tags()[own[k] >> 16] = own[k] & position_mask; });
      group.sync();
      radix::for_batches<items>(stripes, [&](int k) { own[k] = tags()[first + k * Group::width]; });
    }
  }

  /// Writes the items in the order of the tags. They pass through shared memory, so global accesses are coalesced.
  template <class Group>
  IMPEL_KERNEL_CODE void gather(const Group& group, [[maybe_unused]] const Values& unsorted_values, const view& to,
                                int count) {
    [[maybe_unused]] slot<value> values[items];
    if constexpr (!is_discard_v<Values>)
      radix::load_batches<threads>(group, unsorted_values, group.rank(), count, stripes_of(count), values);
    const view own = to.advanced(group.rank()).in_global_memory(group);
    const int remaining = count - group.rank();
    std::uint32_t origins[items] = {};
    radix::for_batches<items>(stripes_of(count),
                              [&](int k) { origins[k] = tags()[k * threads + group.rank()] & position_mask; });
    const auto write = [&](const auto& source, const auto& target) {
      using element = value_t<std::decay_t<decltype(source)>>;
      radix::for_batches<items>(
          stripes_of(count), [&](int k) { return element(source(origins[k])); },
          [&](int k, const element& loaded) {
            if (k * threads < remaining) target(k * threads, loaded);
          });
    };
    write(shared_keys(), own.keys);
    if constexpr (!is_discard_v<Values>) {
      const Values shared_values = gpu::columns_at<tile, Values>(bytes_);
      group.sync();
      radix::for_batches<items>(stripes_of(count),
                                [&](int k) { shared_values(k * threads + group.rank(), values[k].value); });
      group.sync();
      write(shared_values, own.values);
    }
  }

  alignas(shared_alignment_v<Config>) unsigned char bytes_[bytes];
  key_range warp_ranges_[threads / 16];
  std::uint32_t warp_totals_[threads / 16];
};

IMPEL_TUNED_NAMESPACE_END
