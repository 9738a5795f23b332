// One pass of a radix sort: a stable partition by one digit, which reads and writes each item once (Adinets and
// Merrill, "Onesweep", 2022).
//
// A block ranks the keys of a tile by their digit, and learns by decoupled look-back where each bin of the tile goes in
// the output (tile_status.hpp). It reorders the tile in shared memory, so that each bin is one contiguous write.
#pragma once

#include "../../block/arrays.hpp"
#include "../../block/look_back.hpp"
#include "tile_status.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN
namespace radix {

template <class Keys, class Values, class Encoder>
struct onesweep_kernel {
  using key = value_t<Keys>;
  static constexpr int threads = tuning::radix_pass::threads;
  static constexpr int resident_blocks = tuning::radix_pass::resident_blocks;
  static constexpr int items = tuning::radix_pass::items(element_bytes_v<Keys>, element_bytes_v<Values>);
  static constexpr int tile = threads * items;
  static_assert(threads >= bins, "each bin needs a thread");

  template <int Width>
  struct storage {
    shared_columns<tile, Keys, Values> exchange;
    // Each warp's count of keys in each bin. After the scan, the position in the sorted tile of the first of them.
    std::uint16_t warp_counts[threads / Width][bins];
    index offsets[bins];  // for each bin, an output position minus the position in the sorted tile
    std::uint32_t warp_sums[bins / Width];
    std::uint32_t tile_number;
  };

  index n;
  double_buffer<Keys, Values> buffers;
  Encoder encode;
  portion work;
  launch_kind step;
  int active_items;  // for each thread, at most `items`: a small input gets small tiles, to use more multiprocessors
  std::uint32_t blocks;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    if (!work.is_needed()) return;
    const radix::digit digit = work.plan->digits[work.pass];
    const key_value_view<Keys, Values> from = buffers[work.pass];
    const int size = threads * active_items;
    for (auto strided = static_cast<std::uint32_t>(group.block());; strided += blocks) {
      // Take the next tile, and zero the counts. A look-back may wait only for tiles that have started, so a single
      // pass hands them out in order, from an atomic counter.
      if (group.rank() == 0)
        shared.tile_number = step == launch_kind::single_pass ? group.add(work.tile_counter, 1) : strided;
      auto* counts = reinterpret_cast<std::uint64_t*>(shared.warp_counts[group.warp()]);
      IMPEL_UNROLL
      for (int k = 0; k < bins / 4; k += Group::width) counts[k + group.lane()] = 0;
      group.sync();
      const std::uint32_t number = shared.tile_number;
      if (number >= work.tiles) return;

      // Prefetch this tile's values, and the keys of a tile that another block will soon take.
      const index first = work.first + index{number} * size;
      if (group.rank() == threads - 1) {
        gpu::prefetch(group, from.values, first, size, n);
        gpu::prefetch(group, from.keys, first + index{blocks} * size / 2, size, n);
      }

      const int count = gpu::tile_count(n, first, size);
      if (count == tile && n <= index{1} << 32) {
        sort_tile<true>(group, shared, digit, number, first, tile);
      } else {
        sort_tile<false>(group, shared, digit, number, first, count);
      }
      if (work.tiles <= blocks) return;
    }
  }

 private:
  /// One thread's items of a tile. They are read in a warp-striped arrangement, and written in a block-striped one.
  template <bool Full, class Group>
  struct thread_items {
    index first;
    int count;
    int rank;
    int stripes;  // of each warp

    IMPEL_KERNEL_CODE int start() const { return rank / Group::width * Group::width * stripes + rank % Group::width; }
    /// A loop bound. Were it not opaque, the compiler would keep a predicate for each item from one phase to the next.
    static IMPEL_KERNEL_CODE int bound(int limit) { return Full ? items : static_cast<int>(Group::opaque(limit)); }
    IMPEL_KERNEL_CODE int to_read() const {
      return bound(detail::min(detail::divide_up(count - start(), Group::width), stripes));
    }
    IMPEL_KERNEL_CODE int to_write() const { return bound(detail::divide_up(count - rank, threads)); }

    template <class Column, class T>
    IMPEL_KERNEL_CODE void load(const Column& column, slot<T> (&slots)[items]) const {
      const int valid = to_read();
      if (!Full) gpu::zero_fill(slots);
      IMPEL_UNROLL
      for (int k = 0; k < items; ++k) {
        if (k < valid) slots[k].put(column(first + start() + k * Group::width));
      }
    }
  };

  /// A bin's range in the sorted tile.
  struct bin_range {
    std::uint32_t start;
    std::uint32_t count;
  };

  /// `Full` is the fast case: a full tile, and output positions that fit in 32 bits.
  template <bool Full, class Group>
  IMPEL_KERNEL_CODE void sort_tile(const Group& group, storage<Group::width>& shared, radix::digit digit,
                                   std::uint32_t number, index first, int count) const {
    const key_value_view<Keys, Values> from = buffers[work.pass];
    const key_value_view<Keys, Values> to = buffers[work.pass + 1];
    // Bit 31 of `number` is always clear, but the compiler cannot know. That stops it from hoisting an address for each
    // item out of the loop over tiles, which would take too many registers.
    const thread_items<Full, Group> own{first, count, group.rank() | static_cast<int>(number >> 31),
                                        Full ? items : active_items};
    const auto bin_of = [&](const key& k) { return digit(encode(k)); };
    std::uint16_t* const counts = shared.warp_counts[group.warp()];

    // Load the keys, and rank them within each warp.
    slot<key> keys[items];
    std::uint32_t ranks[items] = {};
    own.load(from.keys, keys);
    const auto bin_at = [&](int k) { return bin_of(keys[k].value); };
    if (Full && may_use_buckets_v<Encoder> && digit.narrow_shift != radix::digit::not_narrow) {
      rank_in_warp<radix::digit::narrow_bits>(group, own, counts, ranks, bin_at, digit.narrow_shift);
    } else {
      rank_in_warp<digit_bits>(group, own, counts, ranks, bin_at, 0);
    }
    group.sync();

    // Publish the tile's counts and scan them.
    const bin_range bin = scan_counts(group, shared, number, threads * own.stripes - count);
    if (step == launch_kind::publish) return;

    // Scatter the keys to shared memory, and start loading the values. Ranks are packed in pairs to save registers.
    const Keys shared_keys = shared.exchange.template as<Keys>();
    for_items(own.to_read(), [&](int k) {
      ranks[k] = (ranks[k] & 0xffff) + counts[ranks[k] >> 16];
      shared_keys(ranks[k], keys[k].value);
    });
    [[maybe_unused]] std::uint32_t packed_ranks[detail::divide_up(items, 2)];
    [[maybe_unused]] slot<value_t<std::conditional_t<is_discard_v<Values>, Keys, Values>>> values[items];
    if constexpr (!is_discard_v<Values>) {
      for_items(detail::divide_up(items, 2), [&](int pair) {
        packed_ranks[pair] =
            Group::opaque((ranks[2 * pair] & 0xffff) | ranks[detail::min(2 * pair + 1, items - 1)] << 16);
      });
      own.load(from.values, values);
    }

    // Look back, with one thread for each bin.
    using offset = std::conditional_t<Full, std::uint32_t, index>;
    auto* const offsets = reinterpret_cast<offset*>(shared.offsets);
    if (group.rank() < bins) {
      const index start = work.look_back<digits_v<Encoder>>(group, digit.number, number, group.rank(), bin.count);
      offsets[group.rank()] = static_cast<offset>(start - bin.start);
    }
    group.sync();

    // Write the keys, and remember their bins for the values.
    [[maybe_unused]] std::uint32_t packed_bins[detail::divide_up(items, 4)] = {};
    for_items(own.to_write(), [&](int k) {
      const int p = k * threads + own.rank;
      const key sorted = shared_keys(p);
      if (!is_discard_v<Values>)
        packed_bins[k / 4] = Group::opaque(packed_bins[k / 4] | bin_of(sorted) << k % 4 * digit_bits);
      to.keys(offsets[bin_of(sorted)] + p, sorted);
    });

    // Scatter the values to shared memory, and write them.
    if constexpr (!is_discard_v<Values>) {
      const Values shared_values = shared.exchange.template as<Values>();
      group.sync();
      for_items(own.to_read(),
                [&](int k) { shared_values(packed_ranks[k / 2] >> k % 2 * 16 & 0xffff, values[k].value); });
      group.sync();
      for_items(own.to_write(), [&](int k) {
        const int p = k * threads + own.rank;
        const value_t<Values> sorted = shared_values(p);
        to.values(offsets[(packed_bins[k / 4] >> k % 4 * digit_bits) % bins] + p, sorted);
      });
    }
  }

  template <class F>
  static IMPEL_KERNEL_CODE void for_items(int count, const F& f) {
    IMPEL_UNROLL
    for (int k = 0; k < items; ++k) {
      if (k < count) f(k);
    }
  }

  /// Warp-level multisplit. Each of `ranks` gets the key's bin in its upper half, and in its lower half the number of
  /// earlier keys of the warp in that bin. Bins may differ only in the `Bits` bits from `lowest_bit` up. Lanes past the
  /// end of a partial tile are padding: they count as the last keys of the last bin, where they displace nothing.
  template <int Bits, class Group, class Items, class BinAt>
  static IMPEL_KERNEL_CODE void rank_in_warp(const Group& group, const Items& own, std::uint16_t* counts,
                                             std::uint32_t (&ranks)[items], const BinAt& bin_at, int lowest_bit) {
    const int valid = own.to_read();
    for_items(own.bound(own.stripes), [&](int k) {
      const std::uint32_t bin = k < valid ? bin_at(k) : bins - 1;
      const auto peers = group.template match<Bits>(bin >> lowest_bit);
      ranks[k] = (bin << 16) + counts[bin] + Group::popcount(peers & group.lanes_below());
      group.sync_warp();
      // The highest lane with this bin updates its count.
      if (peers <= (group.lanes_below() << 1 | 1)) counts[bin] = static_cast<std::uint16_t>(ranks[k] + 1);
      group.sync_warp();
    });
  }

  /// Thread b publishes the tile's count for bin b and returns that bin's range. Each warp's counts are replaced by
  /// positions in the sorted tile.
  template <class Group>
  IMPEL_KERNEL_CODE bin_range scan_counts(const Group& group, storage<Group::width>& shared, std::uint32_t number,
                                          int padding) const {
    constexpr int warps = threads / Group::width;
    const int bin = group.rank();
    bin_range own{0, 0};
    if (bin < bins) {
      IMPEL_UNROLL
      for (int warp = 0; warp < warps; ++warp) own.count += shared.warp_counts[warp][bin];
      if (bin == bins - 1) own.count -= padding;
      if (step != launch_kind::resolve) work.publish_count(group, number, bin, own.count);
      own.start = gpu::warp_inclusive_sum(group, own.count) - own.count;
      if (group.lane() == Group::width - 1) shared.warp_sums[group.warp()] = own.start + own.count;
    }
    group.sync();
    if (bin < bins) {
      IMPEL_UNROLL
      for (int warp = 0; warp < bins / Group::width - 1; ++warp)
        own.start += warp < group.warp() ? shared.warp_sums[warp] : 0;
      std::uint32_t position = own.start;
      IMPEL_UNROLL
      for (int warp = 0; warp < warps; ++warp) {
        const std::uint32_t count = shared.warp_counts[warp][bin];
        shared.warp_counts[warp][bin] = static_cast<std::uint16_t>(position);
        position += count;
      }
    }
    group.sync();
    return own;
  }
};

}  // namespace radix
IMPEL_TUNED_NAMESPACE_END
