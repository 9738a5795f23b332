// histogram, in one launch: blocks count in shared memory, add their counts to the board, and the last hands them out.
#pragma once

#include "../block/prefix.hpp"
#include "map.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// Bin numbers that are out of range count nowhere.
template <class Source, class BinOf, class Sink>
struct histogram_kernel {
  static constexpr int threads = 512;
  static constexpr int resident_blocks = 4;
  static constexpr int most_on_chip = 8192;
  /// Bytes are counted by value, and only the 256 totals are put in bins.
  static constexpr bool counts_values = std::is_integral_v<value_t<Source>> && sizeof(value_t<Source>) == 1;
  static constexpr int run = detail::min(run_length_v<Source>, counts_values ? 16 : 8);
  static constexpr int runs = sizeof(value_t<Source>) > 16 ? 1 : 2;  // in flight
  static constexpr int tile = threads * run * runs;

  template <int Width>
  struct storage {
    std::uint32_t counts[most_on_chip];
    bool is_last;
  };

  index n;
  index blocks;
  bool aligned;
  Source source;
  BinOf bin_of;
  index bins;
  std::uint64_t* counters;  // one for each bin, then one for the blocks that have finished
  Sink sink;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    const int on_chip = counts_values ? 256 : bins <= most_on_chip ? static_cast<int>(bins) : 0;
    for (int k = group.rank(); k < on_chip; k += threads) shared.counts[k] = 0;
    group.sync();
    const auto count = [&](auto&& item) {
      if constexpr (counts_values) {
        group.add_shared(shared.counts + static_cast<unsigned char>(item), 1);
      } else if (const index bin = bin_of(static_cast<decltype(item)>(item)); is_bin(bin)) {
        on_chip > 0 ? static_cast<void>(group.add_shared(shared.counts + bin, 1))
                    : static_cast<void>(group.add(counters + bin, 1));
      }
    };

    IMPEL_NO_UNROLL
    for (index first = group.block() * tile; first < n; first += blocks * tile) {
      if (is_bytewise_v<value_t<Source>> && aligned && n - first >= tile) {
        slot<value_t<Source>> items[runs * run];
        IMPEL_UNROLL
        for (int r = 0; r < runs; ++r) {
          const auto own = detail::aligned_from<run>(source, first + (r * threads + group.rank()) * run);
          IMPEL_UNROLL
          for (int k = 0; k < run; ++k) items[r * run + k].put(own(k));
        }
        IMPEL_UNROLL
        for (auto& item : items) count(item.value);
      } else {
        IMPEL_NO_UNROLL
        for (int p = group.rank(); p < gpu::tile_count(n, first, tile); p += threads) count(source(first + p));
      }
    }
    group.sync();
    for (int k = group.rank(); k < on_chip; k += threads) {
      if (shared.counts[k] == 0) continue;
      if (const index bin = bin_counted_at(k); is_bin(bin)) group.add(counters + bin, shared.counts[k]);
    }
    if (bins <= most_on_chip) hand_over(group, shared);
  }

 private:
  IMPEL_KERNEL_CODE bool is_bin(index bin) const {
    return static_cast<std::uint64_t>(bin) < static_cast<std::uint64_t>(bins);
  }

  IMPEL_KERNEL_CODE index bin_counted_at(int k) const {
    if constexpr (counts_values) {
      auto value = static_cast<value_t<Source>>(k);
      return bin_of(value);
    } else {
      return k;
    }
  }

  template <class Group>
  IMPEL_KERNEL_CODE void hand_over(const Group& group, storage<Group::width>& shared) const {
    if (!gpu::is_last_block(group, counters + bins, blocks, shared.is_last)) return;
    for (int bin = group.rank(); bin < bins; bin += threads) {
      sink(bin, group.load(counters + bin));
      group.store(counters + bin, std::uint64_t{0});
    }
  }
};

template <class Vendor, class Source, class BinOf, class Sink>
void histogram(const call_options<Vendor>& options, index n, const Source& source, const BinOf& bin_of, index bins,
               const Sink& sink) {
  using kernel = histogram_kernel<Source, BinOf, Sink>;
  call<Vendor> call(options);
  // No block may count to 2^32.
  const index blocks =
      detail::max(call.template blocks_for<kernel>(detail::divide_up<index>(n, kernel::tile)), (n >> 31) + 1);
  const bool is_on_chip = bins <= kernel::most_on_chip;
  std::uint64_t* const counters =
      (is_on_chip ? call.take_grid_state(bins + 1) : call.take_temporary_grid_state(bins)).counters;
  call.launch(blocks,
              kernel{n, blocks, gpu::has_aligned_runs<kernel::run>(source), source, bin_of, bins, counters, sink});
  if (!is_on_chip) gpu::map(call, bins, span<const std::uint64_t>{counters}, sink);
  call.finish();
}

IMPEL_TUNED_NAMESPACE_END
