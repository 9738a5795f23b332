// The kernel that reduces items into their slots. A bucket is a run of consecutive slots whose table fits in shared
// memory (block_table.hpp). A block takes the items of one bucket, finds each slot's key, adds up its terms, and writes
// the result.
//
// A bucket with many items is split into parts, each for one block. These blocks combine their tables in global memory
// with atomics, and the last of them writes the result. Terms need the keys of all parts, so a reducer that has both
// finds those of its split buckets in an earlier launch.
#pragma once

#include "../../../base/argument_error.hpp"
#include "../../block/last_block.hpp"
#include "block_table.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// The work of one block.
struct bucket_part {
  index first;  // The block reads the items in [first, last), and skips those of other buckets.
  index last;
  std::uint32_t bucket;
  std::uint32_t parts;  // How many parts the bucket has.
  std::uint32_t table;  // The number of a split bucket's global table.
};

enum class accumulate_launch { keys_of_split_buckets, main };

/// A Schedule gives each block its part_of(block). With `checks_indices`, the items are the caller's. Otherwise their
/// indices have been checked, and the Source counts them from the start of the window.
template <class Reducer, class Source, class Schedule, class Result>
struct accumulate_kernel {
  using limits = tuning::scatter_reduce;
  using T = typename Reducer::value_type;
  using key_type = typename Reducer::key_type;
  static constexpr int threads = limits::threads;
  static constexpr int resident_blocks = limits::resident_blocks;
  static constexpr int items_per_thread = limits::accumulated_items(sizeof(T));
  static constexpr int tile = threads * items_per_thread;
  static constexpr int batch = limits::slots_per_batch(sizeof(T));
  static constexpr bool has_keys = Reducer::has_keys;
  static constexpr bool has_sums = Reducer::sum_words > 0;
  static constexpr T greatest_finite = std::numeric_limits<T>::max();
  using items_type = thread_items<T, items_per_thread>;

  template <int Width>
  struct storage {
    std::uint32_t has_error;
    bool is_last;
  };

  Source source;
  Schedule schedule;
  slot_window window;
  bucket_map buckets;
  typename block_table<Reducer>::shape table_size;
  std::uint64_t* global_tables;
  Result result;
  std::uint32_t* error_word;  // Null if an index out of range is ignored.
  accumulate_launch launch;

  std::size_t dynamic_shared_bytes() const { return table_size.bytes(); }

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared, unsigned char* memory) const {
    const bucket_part part = schedule.part_of(group.block());
    if (part.first >= part.last) return;
    const bool is_split = part.parts > 1;
    const bool finds_only_keys = has_two_passes_v<Reducer> && launch == accumulate_launch::keys_of_split_buckets;
    const std::uint32_t first_slot = detail::min(buckets.first_slot(part.bucket), window.count);
    const std::uint32_t last_slot = detail::min(buckets.first_slot(part.bucket + 1), window.count);
    const index table_words = global_table<Reducer>::words_for(buckets.slot_count);
    const block_state block{
        part,
        static_cast<index>(window.first + first_slot),
        {(Schedule::checks_indices ? window.first : 0) + first_slot, last_slot - first_slot, window.limit},
        {table_size, memory},
        {is_split ? global_tables + part.table * table_words : nullptr, buckets.slot_count}};

    // Set up the table.
    if (group.rank() == 0) {
      shared.has_error = 0;
      source.prefetch(group, part.first, limits::prefetched_tiles * tile, part.last);
    }
    if (!finds_only_keys) block.own.template clear_sums<threads>(group);
    if (!has_two_passes_v<Reducer> || finds_only_keys) block.own.template clear_keys<threads>(group);
    if constexpr (has_two_passes_v<Reducer>) {
      if (!finds_only_keys) load_keys(group, block);
    }
    group.sync();

    // Find the keys.
    if constexpr (has_keys) {
      if (!has_sums || !is_split || finds_only_keys) {
        for_each_tile(group, block, shared, [&](items_type& items) { block.own.raise_keys(group, items); });
        for (int slot = group.rank(); is_split && slot < block.slot_count(); slot += threads)
          block.global.raise_key(group, slot, block.own.key(slot));
        if (finds_only_keys) return;
      }
    }

    // Add up the terms.
    if constexpr (has_sums) {
      for_each_tile(group, block, shared, [&](items_type& items) { block.own.add_terms(group, items); });
      block.own.template merge_copies<threads>(group);
      for (int slot = group.rank(); is_split && slot < block.slot_count(); slot += threads)
        block.global.add(group, slot, block.own.sum(slot));
    }

    // Write the result.
    if (!is_split) {
      if (shared.has_error == 0) write_result<batch>(group, block, [&](int slot) { return block.own.sum(slot); });
    } else if (gpu::is_last_block(group, block.global.arrivals(), part.parts, shared.is_last)) {
      for (int slot = group.rank(); !has_sums && slot < block.slot_count(); slot += threads)
        block.own.keys()[slot] = block.global.key(group, slot);
      if constexpr (!has_sums) group.sync();
      if (group.load(block.global.has_error()) == 0)
        write_result<limits::split_slots_per_batch>(group, block,
                                                    [&](int slot) { return block.global.sum(group, slot); });
      group.sync();
      for (int k = group.rank(); k < table_words; k += threads) block.global.words[k] = 0;
    }
  }

 private:
  struct block_state {
    bucket_part part;
    index first_position;  // This is in the result.
    slot_window window;    // This is in the numbering of the items.
    block_table<Reducer> own;
    global_table<Reducer> global;

    IMPEL_KERNEL_CODE int slot_count() const { return static_cast<int>(window.count); }
  };

  IMPEL_KERNEL_CODE shifted<Result> result_from(index position) const { return {result, position}; }

  /// Calls visit(items) with whole warps for the tiles of the part, and reports an index that is out of range. It ends
  /// with a barrier.
  template <class Group, class Visit>
  IMPEL_KERNEL_CODE void for_each_tile(const Group& group, const block_state& block, storage<Group::width>& shared,
                                       const Visit& visit) const {
    bool is_any_outside = false;
    const index last = block.part.last;
    const index warp_start = group.warp() * Group::width * items_per_thread;
    IMPEL_NO_UNROLL
    for (index first = block.part.first; first + warp_start < last; first += tile) {
      if (limits::prefetched_tiles > 0 && group.rank() == 0)
        source.prefetch(group, first + limits::prefetched_tiles * tile, tile, last);
      items_type items;
      is_any_outside |= source.load(group, first, last, block.window, block.own.dummy_slot(group), items);
      visit(items);
    }
    if (Schedule::checks_indices && is_any_outside && error_word != nullptr &&
        group.add_shared(&shared.has_error, 1) == 0) {
      error_flag{error_word, argument_error::position_out_of_range}.set();
      if (block.part.parts > 1) group.store(block.global.has_error(), std::uint64_t{1});
    }
    group.sync();
  }

  /// Calls visit(count, first) for batches that cover the slots. A batch is `count` slots from `first` on, a warp's
  /// width apart, whose initial values a thread loads before it waits for any. `count` is a constant, of Batch or of 1.
  template <int Batch, class Group, class Visit>
  static IMPEL_KERNEL_CODE void for_each_batch(const Group& group, int slot_count, const Visit& visit) {
    const int whole = slot_count / (Group::width * Batch) * (Group::width * Batch);
    IMPEL_NO_UNROLL
    for (int first = group.warp() * Group::width * Batch + group.lane(); first < whole; first += threads * Batch)
      visit(std::integral_constant<int, Batch>(), first);
    // The last warps have had the fewest batches.
    IMPEL_NO_UNROLL
    for (int slot = whole + threads - 1 - group.rank(); slot < slot_count; slot += threads)
      visit(std::integral_constant<int, 1>(), slot);
  }

  /// Each slot starts with the key of its initial value, or of what an earlier launch has found. The dummy entries get
  /// one that covers any finite value.
  template <class Group>
  IMPEL_KERNEL_CODE void load_keys(const Group& group, const block_state& block) const {
    for_each_batch<limits::loaded_slots>(group, block.slot_count(), [&](auto count, int first) {
      constexpr int length = decltype(count)::value;
      const auto own = result_from(block.first_position + first);
      T initial[length];
      key_type keys[length] = {};
      IMPEL_UNROLL
      for (int k = 0; k < length; ++k) initial[k] = static_cast<T>(own(k * Group::width));
      if (block.part.parts > 1) {
        IMPEL_UNROLL
        for (int k = 0; k < length; ++k) keys[k] = block.global.key(group, first + k * Group::width);
      }
      IMPEL_UNROLL
      for (int k = 0; k < length; ++k)
        block.own.keys()[first + k * Group::width] = detail::max(keys[k], Reducer::key_of(initial[k]));
    });
    IMPEL_NO_UNROLL
    for (int slot = block.slot_count() + group.rank(); slot < table_size.key_entries(); slot += threads)
      block.own.keys()[slot] = Reducer::key_of(greatest_finite);
  }

  template <int Batch, class Group, class SumOf>
  IMPEL_KERNEL_CODE void write_result(const Group& group, const block_state& block, const SumOf& sum_of) const {
    for_each_batch<Batch>(group, block.slot_count(), [&](auto count, int first) {
      constexpr int length = decltype(count)::value;
      const auto own = result_from(block.first_position + first);
      T initial[length];
      T values[length];
      key_type keys[length];
      decltype(sum_of(0)) sums[length];
      IMPEL_UNROLL
      for (int k = 0; k < length; ++k) values[k] = initial[k] = static_cast<T>(own(k * Group::width));
      IMPEL_UNROLL
      for (int k = 0; k < length; ++k) {
        keys[k] = block.own.key(first + k * Group::width);
        sums[k] = sum_of(first + k * Group::width);
      }
      Reducer::template finish<length>(values, keys, sums);
      IMPEL_UNROLL
      for (int k = 0; k < length; ++k) {
        if (detail::is_changed(initial[k], values[k])) own(k * Group::width, values[k]);
      }
    });
  }
};

IMPEL_TUNED_NAMESPACE_END
