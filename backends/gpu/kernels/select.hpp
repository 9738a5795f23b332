// select: a tile waits in registers, and a ballot for each row of a warp says where its elements go.
//
// In place this is safe in a single pass: a tile has loaded all of its input before it publishes, and writes only over
// tiles that have published. Multi-launch mode has no such order, so there the first launch stashes the input.
// If memory for that is short, the range goes in batches, each of which continues the output of the one before.
#pragma once

#include <new>

#include "../block/compaction.hpp"
#include "map.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

struct select_batch {
  index first = 0;
  const index* kept_before = nullptr;  // null in the first batch
  index* kept_through = nullptr;       // null in the last, which delivers the result
};

template <aliasing Aliasing, class Source, class Keep, class Kept, class Rejected, class Result>
struct select_kernel {
  using T = value_t<Source>;
  static constexpr int threads = 256;
  static constexpr int resident_blocks = sizeof(T) <= widest_staged_value ? 4 : 1;  // H100
  static constexpr int rows = detail::clamp<int>(96 / sizeof(T), 1, 96 / 4);        // H100
  static constexpr int tile = threads * rows;

  template <int Width>
  struct storage {
    compaction<threads, Width> outputs;
    std::uint32_t ticket;
  };

  index n;
  Source source;
  Keep keep;
  Kept kept;
  Rejected rejected;
  Result result;
  look_back<index> tiles;
  void* verdicts;  // multi-launch mode: a bit for each element, so that none is tested twice
  slot<T>* stash;
  select_batch batch;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    constexpr int width = Group::width;
    const index number = tiles.take_tile(group, shared.ticket);
    const int count = gpu::tile_count(n, batch.first + number * tile, tile);
    const int own = group.warp() * width * rows + group.lane();
    const index first = batch.first + number * tile + own;
    const int own_rows = detail::clamp(detail::divide_up(count - own, width), 0, rows);

    slot<T> items[rows];
    gpu::zero_fill(items);
    const unsigned keeps = count == tile && tiles.current_phase() == phase::single_pass
                               ? test_full<width>(first, items)
                               : test_any(group, first, own_rows, items);
    const int before_thread = shared.outputs.template place<Aliasing>(group, tiles, number, Group::popcount(keeps));
    if (tiles.current_phase() == phase::publish) return;

    const index before_tile = shared.outputs.before() + (batch.kept_before == nullptr ? 0 : *batch.kept_before);
    if (tiles.is_last(number) && group.rank() == 0) {
      if (batch.kept_through == nullptr) {
        result(0, before_tile + shared.outputs.count());
      } else {
        *batch.kept_through = before_tile + shared.outputs.count();
      }
    }
    const shifted<Kept> kept_here{kept, before_tile};
    const shifted<Rejected> rejected_here{rejected, first - before_tile};
    auto before_row = group.shuffle_word(static_cast<std::uint32_t>(before_thread), 0);
    IMPEL_UNROLL
    for (int row = 0; row < rows; ++row) {
      const bool is_kept = (keeps >> row & 1) != 0;
      const auto lanes = group.ballot(is_kept);
      const std::uint32_t place = before_row + Group::popcount(lanes & group.lanes_below());
      if (is_kept) {
        kept_here(place, items[row].value);
      } else if (row < own_rows) {
        rejected_here(row * width - static_cast<int>(place), items[row].value);
      }
      before_row += Group::popcount(lanes);
    }
  }

 private:
  /// Loads this thread's elements. Bit r of the result says whether the one in row r is kept.
  template <int Width>
  IMPEL_KERNEL_CODE unsigned test_full(index first, slot<T> (&items)[rows]) const {
    IMPEL_UNROLL
    for (int row = 0; row < rows; ++row) items[row].put(source(first + row * Width));
    unsigned keeps = 0;
    IMPEL_UNROLL
    for (int row = 0; row < rows; ++row) keeps |= (keep(first + row * Width, items[row].value) ? 1U : 0U) << row;
    return keeps;
  }

  /// The same for a ragged tile, and for either launch of multi-launch mode.
  template <class Group>
  IMPEL_KERNEL_CODE unsigned test_any(const Group& group, index first, int own_rows, slot<T> (&items)[rows]) const {
    constexpr int width = Group::width;
    const phase now = tiles.current_phase();
    const index in_batch = first - batch.first;
    const bool is_stashed = Aliasing == aliasing::in_place && now == phase::resolve;
    IMPEL_UNROLL
    for (int row = 0; row < rows; ++row) {
      if (row < own_rows && is_stashed) items[row].put(stash[in_batch + row * width].value);
      if (row < own_rows && !is_stashed) items[row].put(source(first + row * width));
    }
    auto* const row_verdicts = static_cast<unsigned_of<width / 8>*>(verdicts);
    unsigned keeps = 0;
    if (now == phase::resolve) {
      for (int row = 0; row < own_rows; ++row) {
        keeps |= static_cast<unsigned>(row_verdicts[in_batch / width + row] >> group.lane() & 1) << row;
      }
      return keeps;
    }
    IMPEL_UNROLL
    for (int row = 0; row < rows; ++row) {
      if (row < own_rows) keeps |= (keep(first + row * width, items[row].value) ? 1U : 0U) << row;
    }
    if (now == phase::single_pass) return keeps;
    IMPEL_UNROLL
    for (int row = 0; row < rows; ++row) {
      const auto lanes = static_cast<unsigned_of<width / 8>>(group.ballot((keeps >> row & 1) != 0));
      if (row >= own_rows) continue;
      if (group.lane() == 0) row_verdicts[in_batch / width + row] = lanes;
      if (Aliasing == aliasing::in_place) stash[in_batch + row * width].put(items[row].value);
    }
    return keeps;
  }
};

template <aliasing Aliasing, class Vendor, class Source, class Keep, class Kept, class Rejected, class Destination>
auto select(call<Vendor>& call, index n, const Source& source, const Keep& keep, const Kept& kept,
            const Rejected& rejected, const Destination& destination) {
  if (n == 0) return gpu::deliver_from_host(call, destination, n);
  const auto result = call.template result_sink<index>(destination);
  using kernel = select_kernel<Aliasing, Source, Keep, Kept, Rejected, std::decay_t<decltype(result)>>;
  using cell = slot<value_t<Source>>;
  constexpr bool stashes = Aliasing == aliasing::in_place;

  index length = n;  // of a batch
  void* verdicts = nullptr;
  cell* stash = nullptr;
  index* counts = nullptr;
  const auto lay_out = [&](arena& memory) {
    verdicts = memory.take<std::uint64_t>(detail::divide_up<index>(length, 64));
    stash = memory.take<cell>(stashes ? length : 0);
    counts = memory.take<index>(2);
  };
  if (n > kernel::tile && !call.is_single_pass()) {
    try {
      call.take_scratch(lay_out);
    } catch (const std::bad_alloc&) {
      constexpr index tile_bytes = kernel::tile / 8 + (stashes ? kernel::tile * sizeof(cell) : 0);
      length = detail::min(n, detail::max<index>((512 << 10) / tile_bytes, 2) * kernel::tile);
      call.take_scratch(lay_out);
    }
  }

  const look_back<index> tiles(call, detail::divide_up<index>(length, kernel::tile));
  for (index first = 0, turn = 0; first < n; first += length, turn ^= 1) {
    const select_batch batch{first, first == 0 ? nullptr : counts + (turn ^ 1),
                             first + length < n ? counts + turn : nullptr};
    kernel select{n, source, keep, kept, rejected, result, tiles, verdicts, stash, batch};
    select.tiles.launch(call, select, known::plus{});
  }
  return call.template finish<index>(destination);
}

IMPEL_TUNED_NAMESPACE_END
