// histogram counts the elements that fall in each bin. Bin numbers that are out of range are ignored.
//
// Each block of a persistent grid counts into a private histogram in shared memory, and adds that to counters in global
// memory. The last block to finish writes the result. If the bins do not fit in shared memory, the blocks count in
// global memory directly, and a second launch writes the result.
#pragma once

#include "../block/last_block.hpp"
#include "map.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class Source, class BinOf, class Sink>
struct histogram_kernel {
  using table = tuning::histogram;
  static constexpr int threads = table::threads;
  static constexpr int resident_blocks = table::resident_blocks;
  static constexpr int max_shared_bins = table::max_shared_bins;
  /// One-byte elements are counted by value, so that only the 256 possible values need to be assigned to bins.
  static constexpr bool counts_values = std::is_integral_v<value_t<Source>> && sizeof(value_t<Source>) == 1;
  static constexpr int vector =
      detail::min(vector_length_v<Source>, counts_values ? table::max_byte_vector : table::max_vector);
  static constexpr int vectors = table::vectors(sizeof(value_t<Source>));
  static constexpr int tile = threads * vector * vectors;

  template <int Width>
  struct storage {
    std::uint32_t counts[max_shared_bins];
    bool is_last;
  };

  index n;
  index blocks;
  bool aligned;
  Source source;
  BinOf bin_of;
  index bins;
  std::uint64_t* counters;  // One for each bin, and then one that counts the finished blocks.
  Sink sink;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    // Clear the private histogram.
    const int shared_bins = counts_values ? 256 : bins <= max_shared_bins ? static_cast<int>(bins) : 0;
    for (int k = group.rank(); k < shared_bins; k += threads) shared.counts[k] = 0;
    group.sync();
    const auto count = [&](auto&& item) {
      if constexpr (counts_values) {
        group.add_shared(shared.counts + static_cast<unsigned char>(item), 1);
      } else if (const index bin = bin_of(static_cast<decltype(item)>(item)); is_bin(bin)) {
        shared_bins > 0 ? static_cast<void>(group.add_shared(shared.counts + bin, 1))
                        : static_cast<void>(group.add(counters + bin, 1));
      }
    };

    // Count this block's tiles.
    IMPEL_NO_UNROLL
    for (index first = group.block() * tile; first < n; first += blocks * tile) {
      if (is_bytewise_v<value_t<Source>> && aligned && n - first >= tile) {
        slot<value_t<Source>> items[vectors * vector];
        IMPEL_UNROLL
        for (int v = 0; v < vectors; ++v) {
          const auto own = detail::aligned_from<vector>(source, first + (v * threads + group.rank()) * vector);
          IMPEL_UNROLL
          for (int k = 0; k < vector; ++k) items[v * vector + k].put(own(k));
        }
        IMPEL_UNROLL
        for (auto& item : items) count(item.value);
      } else {
        IMPEL_NO_UNROLL
        for (int p = group.rank(); p < gpu::tile_count(n, first, tile); p += threads) count(source(first + p));
      }
    }
    group.sync();

    // Add the private histogram to the global one.
    for (int k = group.rank(); k < shared_bins; k += threads) {
      if (shared.counts[k] == 0) continue;
      if (const index bin = bin_counted_at(k); is_bin(bin)) group.add(counters + bin, shared.counts[k]);
    }
    if (bins <= max_shared_bins) write_result(group, shared);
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

  /// The last block writes the counts to the sink, and sets the counters back to zero.
  template <class Group>
  IMPEL_KERNEL_CODE void write_result(const Group& group, storage<Group::width>& shared) const {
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
  // A private count has 32 bits, so each block must get fewer than 2^32 elements.
  const index blocks =
      detail::max(call.template blocks_for<kernel>(detail::divide_up<index>(n, kernel::tile)), (n >> 31) + 1);
  const bool fits_shared = bins <= kernel::max_shared_bins;
  std::uint64_t* const counters =
      (fits_shared ? call.take_grid_state(bins + 1) : call.take_temporary_grid_state(bins)).counters;
  call.launch(blocks,
              kernel{n, blocks, gpu::is_vector_aligned<kernel::vector>(source), source, bin_of, bins, counters, sink});
  if (!fits_shared) gpu::map(call, bins, span<const std::uint64_t>{counters}, sink);
  call.finish();
}

IMPEL_TUNED_NAMESPACE_END
