// select is stream compaction. It writes the elements that pass a test to one sink and the others to a second, both in
// their original order, in a single pass with decoupled look-back (block/look_back.hpp).
//
// A tile stays in registers, striped within each warp, and one ballot for each item gives the output positions.
//
// A single pass may work in place: a tile loads all of its input before it publishes its count, and it overwrites only
// tiles that have published theirs. Multi-launch mode has no such order, so its first launch saves a copy of the input.
// If there is no memory for that copy, the range is processed in batches.
#pragma once

#include <new>

#include "../block/compaction.hpp"
#include "../runtime/results.hpp"
#include "deliver.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// The part of the range that one pass handles. Each batch continues the output of the one before.
struct select_batch {
  std::uint32_t first_tile = 0;        // Being unsigned, it shows the compiler that no position is negative.
  const index* kept_before = nullptr;  // Null in the first batch.
  index* kept_through = nullptr;       // Null in the last batch, which delivers the result.
};

template <aliasing Aliasing, class Source, class Keep, class Kept, class Rejected, class Result>
struct select_kernel {
  using T = value_t<Source>;
  static constexpr int threads = tuning::select::threads;
  static constexpr int resident_blocks = tuning::select::resident_blocks(sizeof(T));
  static constexpr int items = tuning::select::items(sizeof(T));
  static constexpr int tile = threads * items;

  template <int Width>
  struct storage {
    compaction<threads, Width> outputs;
    std::uint32_t tile_number;
  };

  index n;
  Source source;
  Keep keep;
  Kept kept;
  Rejected rejected;
  Result result;
  look_back<index> tiles;
  // In multi-launch mode, the first launch saves one flag for each element, so that none is tested twice.
  void* saved_flags;
  slot<T>* saved_input;
  select_batch batch;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    constexpr int width = Group::width;
    const index number = tiles.take_tile(group, shared.tile_number);
    const index tile_first = (batch.first_tile + number) * tile;
    const int count = gpu::tile_count(n, tile_first, tile);
    gpu::prefetch_ahead(group, source, tile_first, tile, n);
    const int own = group.warp() * width * items + group.lane();
    const index first = tile_first + own;
    const int own_count = detail::clamp(detail::divide_up(count - own, width), 0, items);

    // Load and test this thread's items.
    slot<T> values[items];
    gpu::zero_fill(values);
    const unsigned flags = count == tile && tiles.current_launch() == launch_kind::single_pass
                               ? test_full<width>(first, values)
                               : test_any(group, first, own_count, values);

    // Count the kept elements before this thread and before this tile. The last tile delivers their number.
    const int thread_prefix = shared.outputs.template scan<Aliasing>(group, tiles, number, Group::popcount(flags));
    if (tiles.current_launch() == launch_kind::publish) return;
    const index tile_prefix = shared.outputs.prefix() + (batch.kept_before == nullptr ? 0 : *batch.kept_before);
    if (tiles.is_last(number) && group.rank() == 0) {
      if (batch.kept_through == nullptr) {
        result(0, tile_prefix + shared.outputs.count());
      } else {
        *batch.kept_through = tile_prefix + shared.outputs.count();
      }
    }

    // Scatter the items.
    const shifted<Kept> kept_here{kept, tile_prefix};
    const shifted<Rejected> rejected_here{rejected, first - tile_prefix};
    auto kept_before = group.shuffle_word(static_cast<std::uint32_t>(thread_prefix), 0);
    IMPEL_UNROLL
    for (int k = 0; k < items; ++k) {
      const bool is_kept = (flags >> k & 1) != 0;
      const auto lanes = group.ballot(is_kept);
      const std::uint32_t rank = kept_before + Group::popcount(lanes & group.lanes_below());
      if (is_kept) {
        kept_here(rank, values[k].value);
      } else if (k < own_count) {
        rejected_here(k * width - static_cast<int>(rank), values[k].value);
      }
      kept_before += Group::popcount(lanes);
    }
  }

 private:
  /// Loads this thread's elements of a full tile. Bit k of the result says whether item k is kept.
  template <int Width>
  IMPEL_KERNEL_CODE unsigned test_full(index first, slot<T> (&values)[items]) const {
    IMPEL_UNROLL
    for (int k = 0; k < items; ++k) values[k].put(source(first + k * Width));
    unsigned flags = 0;
    IMPEL_UNROLL
    for (int k = 0; k < items; ++k) flags |= (keep(first + k * Width, values[k].value) ? 1U : 0U) << k;
    return flags;
  }

  /// Does the same for a partial tile, and for either launch of multi-launch mode.
  template <class Group>
  IMPEL_KERNEL_CODE unsigned test_any(const Group& group, index first, int own_count, slot<T> (&values)[items]) const {
    constexpr int width = Group::width;
    const launch_kind now = tiles.current_launch();
    const index in_batch = first - index{batch.first_tile} * tile;
    const bool is_saved = Aliasing == aliasing::in_place && now == launch_kind::resolve;
    IMPEL_UNROLL
    for (int k = 0; k < items; ++k) {
      if (k < own_count && is_saved) values[k].put(saved_input[in_batch + k * width].value);
      if (k < own_count && !is_saved) values[k].put(source(first + k * width));
    }
    auto* const warp_flags = static_cast<unsigned_of<width / 8>*>(saved_flags);
    unsigned flags = 0;
    if (now == launch_kind::resolve) {
      for (int k = 0; k < own_count; ++k) {
        flags |= static_cast<unsigned>(warp_flags[in_batch / width + k] >> group.lane() & 1) << k;
      }
      return flags;
    }
    IMPEL_UNROLL
    for (int k = 0; k < items; ++k) {
      if (k < own_count) flags |= (keep(first + k * width, values[k].value) ? 1U : 0U) << k;
    }
    if (now == launch_kind::single_pass) return flags;
    IMPEL_UNROLL
    for (int k = 0; k < items; ++k) {
      const auto lanes = static_cast<unsigned_of<width / 8>>(group.ballot((flags >> k & 1) != 0));
      if (k >= own_count) continue;
      if (group.lane() == 0) warp_flags[in_batch / width + k] = lanes;
      if (Aliasing == aliasing::in_place) saved_input[in_batch + k * width].put(values[k].value);
    }
    return flags;
  }
};

template <aliasing Aliasing, class Vendor, class Source, class Keep, class Kept, class Rejected, class Destination>
auto select(call<Vendor>& call, index n, const Source& source, const Keep& keep, const Kept& kept,
            const Rejected& rejected, const Destination& destination) {
  if (n == 0) return gpu::deliver_from_host(call, destination, n);
  const auto result = gpu::result_sink<index>(call, destination);
  using kernel = select_kernel<Aliasing, Source, Keep, Kept, Rejected, std::decay_t<decltype(result)>>;
  using element = slot<value_t<Source>>;
  constexpr bool saves_input = Aliasing == aliasing::in_place;

  index length = n;  // This is the length of a batch.
  void* saved_flags = nullptr;
  element* saved_input = nullptr;
  index* counts = nullptr;
  const auto lay_out = [&](arena& memory) {
    saved_flags = memory.take<std::uint64_t>(detail::divide_up<index>(length, 64));
    saved_input = memory.take<element>(saves_input ? length : 0);
    counts = memory.take<index>(2);
  };
  if (n > kernel::tile && !call.is_single_pass(tuning::default_progress)) {
    try {
      call.take_scratch(lay_out);
    } catch (const std::bad_alloc&) {
      constexpr index tile_bytes = kernel::tile / 8 + (saves_input ? kernel::tile * sizeof(element) : 0);
      length = detail::min(n, detail::max<index>(tuning::select::batch_scratch_bytes / tile_bytes, 2) * kernel::tile);
      call.take_scratch(lay_out);
    }
  }

  const look_back<index> tiles(call, detail::divide_up<index>(length, kernel::tile));
  for (index first = 0, parity = 0; first < n; first += length, parity ^= 1) {
    const select_batch batch{static_cast<std::uint32_t>(first / kernel::tile),
                             first == 0 ? nullptr : counts + (parity ^ 1),
                             first + length < n ? counts + parity : nullptr};
    kernel select{n, source, keep, kept, rejected, result, tiles, saved_flags, saved_input, batch};
    select.tiles.launch(call, select, known::plus{});
  }
  return gpu::finish_with_result<index>(call, destination);
}

IMPEL_TUNED_NAMESPACE_END
