// One pass of a radix sort, with one read and one write of each row: Adinets and Merrill, "Onesweep" (2022).
//
// A tile ranks its keys by digit, learns from earlier tiles where each of its bins continues, and goes through shared
// memory so that every bin leaves as one contiguous write.
#pragma once

#include "../../block/look_back.hpp"
#include "../key_value.hpp"
#include "plan.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu::radix {

/// What a tile says about one bin. Each pass overwrites every word, so its parity is stamp enough and none is cleared.
struct status {
  static constexpr std::uint32_t stamp_bit = 1U << 31;
  static constexpr std::uint32_t inclusive_bit = 1U << 30;  // the count covers all earlier tiles of the portion too
  static constexpr std::uint32_t count_bits = inclusive_bit - 1;

  static IMPEL_INLINE std::uint32_t stamp_of(int pass) { return pass % 2 == 0 ? stamp_bit : 0; }
};

/// The tiles of one launch: few enough that their counts fit in a status word.
struct portion {
  const plan* passes;
  int pass;
  index first;
  std::uint32_t tiles;
  std::uint32_t* ticket;
  std::uint32_t* statuses;  // [tiles][bins]
  index* bin_starts;        // [digits][bins], and after it those of the next portion
};

template <class Keys, class Values, class Encoder>
struct pass_kernel {
  using key = value_t<Keys>;
  static constexpr int widest_row = static_cast<int>(detail::max(row_bytes_v<Keys>, row_bytes_v<Values>));
  static constexpr int threads = 384;  // H100 and H200, as are the next two
  static constexpr int resident_blocks = 2;
  // Status words may add a tenth to scratch, which takes long tiles if rows are single bytes.
  static constexpr int items = row_bytes_v<Keys> + row_bytes_v<Values> == 1
                                   ? 12288 / threads
                                   : detail::min(20, ((46 << 10) - 128 - threads * 32) / (threads * widest_row));
  static constexpr int tile = threads * items;

  template <int Width>
  struct storage {
    shared_columns<tile, Keys, Values> rows;
    std::uint16_t counts[threads / Width][bins];  // of each warp; later, where its keys of each bin start in the tile
    index offsets[bins];                          // from a position in the tile to one in the output
    std::uint32_t sums[bins / Width];
    std::uint32_t ticket;
  };

  index n;
  two_sides<Keys, Values> sides;
  Encoder encode;
  portion work;
  phase now;
  int rows_in_use;  // of `items`: small inputs get small tiles, to occupy more multiprocessors
  std::uint32_t blocks;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    if (work.pass >= work.passes->passes) return;
    const radix::digit digit = work.passes->of_pass[work.pass];
    const rows<Keys, Values> from = sides.side(work.pass);
    const int size = threads * rows_in_use;
    for (auto turn = static_cast<std::uint32_t>(group.block());; turn += blocks) {
      if (group.rank() == 0) shared.ticket = now == phase::single_pass ? group.add(work.ticket, 1) : turn;
      auto* counts = reinterpret_cast<std::uint64_t*>(shared.counts[group.warp()]);
      IMPEL_UNROLL
      for (int k = 0; k < bins / 4; k += Group::width) counts[k + group.lane()] = 0;
      group.sync();
      const std::uint32_t number = shared.ticket;
      if (number >= work.tiles) return;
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
  /// A thread's rows of a tile. A warp takes `warp_rows` consecutive stripes of its own width.
  template <bool Full, class Group>
  struct share {
    index first;
    int count;
    int rank;
    int warp_rows;

    IMPEL_KERNEL_CODE int start() const { return rank / Group::width * Group::width * warp_rows + rank % Group::width; }
    /// Opaque, or a predicate for each row would be kept from one phase to the next.
    static IMPEL_KERNEL_CODE int unshared(int rows) { return Full ? items : static_cast<int>(Group::opaque(rows)); }
    IMPEL_KERNEL_CODE int rows_to_read() const {
      return unshared(detail::min(detail::divide_up(count - start(), Group::width), warp_rows));
    }
    IMPEL_KERNEL_CODE int rows_to_write() const { return unshared(detail::divide_up(count - rank, threads)); }

    template <class Column, class T>
    IMPEL_KERNEL_CODE void load(const Column& column, slot<T> (&slots)[items]) const {
      const int own_rows = rows_to_read();
      if (!Full) gpu::zero_fill(slots);
      IMPEL_UNROLL
      for (int row = 0; row < items; ++row) {
        if (row < own_rows) slots[row].put(column(first + start() + row * Group::width));
      }
    }
  };

  template <bool Full, class Group>
  IMPEL_KERNEL_CODE void sort_tile(const Group& group, storage<Group::width>& shared, radix::digit digit,
                                   std::uint32_t number, index first, int count) const {
    const rows<Keys, Values> from = sides.side(work.pass);
    const rows<Keys, Values> to = sides.side(work.pass + 1);
    // The bit is clear. It keeps compilers from hoisting a register's worth of addresses for each item out of the loop.
    const share<Full, Group> own{first, count, group.rank() | static_cast<int>(number >> 31),
                                 Full ? items : rows_in_use};
    const auto bin_of = [&](const key& k) { return digit(encode(k)); };
    std::uint16_t* const counts = shared.counts[group.warp()];

    slot<key> keys[items];
    std::uint32_t places[items] = {};
    own.load(from.keys, keys);
    const auto bin_at = [&](int row) { return bin_of(keys[row].value); };
    if (Full && may_use_buckets_v<Encoder> && digit.narrow_from != radix::digit::wide) {
      rank_in_warp<radix::digit::narrow_bits>(group, own, counts, places, bin_at, digit.narrow_from);
    } else {
      rank_in_warp<digit_bits>(group, own, counts, places, bin_at, 0);
    }
    group.sync();
    const bin_share bin = lay_out_bins(group, shared, number, threads * own.warp_rows - count);
    if (now == phase::publish) return;

    const Keys staged_keys = shared.rows.template as<Keys>();
    for_rows(own.rows_to_read(), [&](int row) {
      places[row] = (places[row] & 0xffff) + counts[places[row] >> 16];
      staged_keys(places[row], keys[row].value);
    });
    [[maybe_unused]] std::uint32_t packed_places[detail::divide_up(items, 2)];
    [[maybe_unused]] slot<value_t<std::conditional_t<is_discard_v<Values>, Keys, Values>>> values[items];
    if constexpr (!is_discard_v<Values>) {
      for_rows(detail::divide_up(items, 2), [&](int pair) {
        packed_places[pair] =
            Group::opaque((places[2 * pair] & 0xffff) | places[detail::min(2 * pair + 1, items - 1)] << 16);
      });
      own.load(from.values, values);
    }
    using offset = std::conditional_t<Full, std::uint32_t, index>;
    auto* const offsets = reinterpret_cast<offset*>(shared.offsets);
    if (group.rank() < bins) {
      offsets[group.rank()] = static_cast<offset>(find_start(group, digit, number, bin.count) - bin.start);
    }
    group.sync();

    [[maybe_unused]] std::uint32_t packed_bins[detail::divide_up(items, 4)] = {};
    for_rows(own.rows_to_write(), [&](int k) {
      const int p = k * threads + own.rank;
      const key sorted = staged_keys(p);
      if (!is_discard_v<Values>)
        packed_bins[k / 4] = Group::opaque(packed_bins[k / 4] | bin_of(sorted) << k % 4 * digit_bits);
      to.keys(offsets[bin_of(sorted)] + p, sorted);
    });
    if constexpr (!is_discard_v<Values>) {
      const Values staged_values = shared.rows.template as<Values>();
      group.sync();
      for_rows(own.rows_to_read(),
               [&](int row) { staged_values(packed_places[row / 2] >> row % 2 * 16 & 0xffff, values[row].value); });
      group.sync();
      for_rows(own.rows_to_write(), [&](int k) {
        const int p = k * threads + own.rank;
        const value_t<Values> sorted = staged_values(p);
        to.values(offsets[(packed_bins[k / 4] >> k % 4 * digit_bits) % bins] + p, sorted);
      });
    }
  }

  template <class F>
  static IMPEL_KERNEL_CODE void for_rows(int count, const F& f) {
    IMPEL_UNROLL
    for (int row = 0; row < items; ++row) {
      if (row < count) f(row);
    }
  }

  /// Each place gets the row's bin in its upper half, and in the lower how many of the warp's rows precede it there.
  /// Lanes past the end count as the last keys of the last bin, where they displace nothing. Bins differ only in Bits
  /// bits from `lowest_bit` on, and each costs a ballot.
  template <int Bits, class Group, class Share, class BinAt>
  static IMPEL_KERNEL_CODE void rank_in_warp(const Group& group, const Share& own, std::uint16_t* counts,
                                             std::uint32_t (&places)[items], const BinAt& bin_at, int lowest_bit) {
    const int own_rows = own.rows_to_read();
    for_rows(own.unshared(own.warp_rows), [&](int row) {
      const std::uint32_t bin = row < own_rows ? bin_at(row) : bins - 1;
      const auto peers = group.template match<Bits>(bin >> lowest_bit);
      places[row] = (bin << 16) + counts[bin] + Group::popcount(peers & group.lanes_below());
      group.sync_warp();
      if (peers <= (group.lanes_below() << 1 | 1)) counts[bin] = static_cast<std::uint16_t>(places[row] + 1);
      group.sync_warp();
    });
  }

  /// Of the bin whose number is the thread's rank.
  struct bin_share {
    std::uint32_t start;
    std::uint32_t count;
  };

  /// Publishes the tile's counts, and turns each warp's into positions in the tile.
  template <class Group>
  IMPEL_KERNEL_CODE bin_share lay_out_bins(const Group& group, storage<Group::width>& shared, std::uint32_t number,
                                           int padding) const {
    constexpr int warps = threads / Group::width;
    const int bin = group.rank();
    bin_share own{0, 0};
    if (bin < bins) {
      IMPEL_UNROLL
      for (int warp = 0; warp < warps; ++warp) own.count += shared.counts[warp][bin];
      if (bin == bins - 1) own.count -= padding;
      if (now != phase::resolve) group.store(status_of(number, bin), status::stamp_of(work.pass) | own.count);
      own.start = gpu::warp_inclusive_sum(group, own.count) - own.count;
      if (group.lane() == Group::width - 1) shared.sums[group.warp()] = own.start + own.count;
    }
    group.sync();
    if (bin < bins) {
      IMPEL_UNROLL
      for (int warp = 0; warp < bins / Group::width - 1; ++warp)
        own.start += warp < group.warp() ? shared.sums[warp] : 0;
      std::uint32_t position = own.start;
      IMPEL_UNROLL
      for (int warp = 0; warp < warps; ++warp) {
        const std::uint32_t count = shared.counts[warp][bin];
        shared.counts[warp][bin] = static_cast<std::uint16_t>(position);
        position += count;
      }
    }
    group.sync();
    return own;
  }

  /// Where the tile's keys of this thread's bin go. Looks back, several tiles at a time, to one with an inclusive
  /// count.
  template <class Group>
  IMPEL_KERNEL_CODE index find_start(const Group& group, radix::digit digit, std::uint32_t number,
                                     std::uint32_t count) const {
    constexpr int tiles_at_a_look = 4;
    const int bin = group.rank();
    const std::uint32_t stamp = status::stamp_of(work.pass);
    const index portion_start = work.bin_starts[digit.number * bins + bin];
    std::uint32_t before = 0;
    for (int earlier = static_cast<int>(number) - 1; earlier >= 0;) {
      std::uint32_t words[tiles_at_a_look];
      IMPEL_UNROLL
      for (int k = 0; k < tiles_at_a_look; ++k)
        words[k] = group.load(status_of(detail::max(earlier - k, 0), bin)) ^ stamp;
      bool has_gap = false;
      IMPEL_UNROLL
      for (const std::uint32_t word : words) {
        has_gap |= earlier < 0 || (word & status::stamp_bit) != 0;
        if (has_gap) continue;
        before += word & status::count_bits;
        earlier = (word & status::inclusive_bit) != 0 ? -1 : earlier - 1;
      }
    }
    group.store(status_of(number, bin), stamp | status::inclusive_bit | (before + count));
    if (number == work.tiles - 1)
      work.bin_starts[(digits_v<Encoder> + digit.number) * bins + bin] = portion_start + before + count;
    return portion_start + before;
  }

  IMPEL_KERNEL_CODE std::uint32_t* status_of(std::uint32_t number, int bin) const {
    return work.statuses + (number * bins + bin);
  }
};

/// Multi-launch mode: block b makes the counts of bin b inclusive, so that no look-back has to wait.
template <int Threads>
struct link_kernel {
  static constexpr int threads = Threads;
  static constexpr int resident_blocks = 1;
  template <int Width>
  using storage = block_prefix<std::uint32_t, threads, Width>;

  portion work;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& prefix) const {
    if (work.pass >= work.passes->passes) return;
    const index length = detail::divide_up<index>(work.tiles, threads);
    const index first = group.rank() * length;
    const index last = detail::min<index>(first + length, work.tiles);
    std::uint32_t* const words = work.statuses + group.block();
    slot<std::uint32_t> sum;
    sum.put(0);
    for (index tile = first; tile < last; ++tile) sum.value += words[tile * bins] & status::count_bits;
    const auto from_zero = [](slot<std::uint32_t>& /*total*/) { return maybe<std::uint32_t>(0); };
    std::uint32_t count = *prefix(group, sum, threads, known::plus{}, from_zero);
    for (index tile = first; tile < last; ++tile) {
      count += words[tile * bins] & status::count_bits;
      words[tile * bins] = status::stamp_of(work.pass) | status::inclusive_bit | count;
    }
  }
};

}  // namespace detail::gpu::radix
IMPEL_NAMESPACE_END
