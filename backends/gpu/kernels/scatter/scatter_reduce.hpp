// scatter_reduce combines each value into the slot that its index names. All its atomics on single items are in shared
// memory, where they are many times as fast as in global memory.
//
// The slots are divided into buckets whose tables fit there (accumulate.hpp). If there are few buckets or few items,
// every bucket's blocks read the whole input, and skip the items of other buckets. Otherwise the items are counted
// (count.hpp) and partitioned by bucket (partition.hpp) first, unless the count finds them nearly sorted already.
// Either way every index is checked before a slot changes.
#pragma once

#include "../../runtime/results.hpp"
#include "partition.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// The schedule for items that are not partitioned. Blocks that read the same items run at the same time.
struct direct_schedule {
  static constexpr bool checks_indices = true;
  index n;
  index part_items;
  std::uint32_t buckets;
  std::uint32_t parts;

  IMPEL_KERNEL_CODE bucket_part part_of(index block) const {
    const index first = static_cast<std::uint32_t>(block) / buckets * part_items;
    const std::uint32_t bucket = static_cast<std::uint32_t>(block) % buckets;
    return {first, detail::min(first + part_items, n), bucket, parts, bucket};
  }
};

template <class Reducer, class Vendor, class Map, class Values, class Result>
class scatter_reduction {
  using limits = tuning::scatter_reduce;
  using T = typename Reducer::value_type;
  using count_kernel = count_buckets_kernel<Map>;
  using table_shape = typename block_table<Reducer>::shape;
  static constexpr int slot_bytes = block_table<Reducer>::key_bytes + 4 * Reducer::sum_words;

 public:
  scatter_reduction(call<Vendor>& call, index n, const Map& map, const Values& values, const Result& result,
                    std::uint32_t* error_word)
      : call_(call),
        n_(n),
        source_(gpu::make_item_source(map, values)),
        result_(result),
        error_word_(error_word),
        resident_blocks_(call.multiprocessors() * limits::resident_blocks),
        shared_bytes_(static_cast<int>(call.info().shared_bytes) - limits::static_shared_bytes),
        table_bytes_(detail::min(limits::table_bytes, shared_bytes_)),
        max_bucket_slots_((table_bytes_ / slot_bytes - dummy_entries) / 4 * 4) {}

  /// The count kernel has a counter for each bucket in shared memory, which limits the slots of one run.
  index max_slots() const {
    const index buckets = detail::min<index>(table_bytes_ / 4, limits::max_fan_out * limits::max_fan_out / 4) * 7 / 8;
    return detail::min(buckets * max_bucket_slots_, index{1} << 30);
  }

  void run(const slot_window& window) {
    window_ = window;
    const index slot_count = detail::max(window.count, 1);  // Without slots, the indices still have to be checked.
    if (limits::reads_directly(n_, slot_count, detail::divide_up(slot_count, max_bucket_slots_), resident_blocks_)) {
      reduce_directly(slot_count);
    } else {
      partition_and_reduce(slot_count);
    }
  }

 private:
  /// Divides the slots into at least `wanted` buckets whose tables fit, and into a multiple of `wave`.
  void choose_buckets(index slot_count, index wanted, index wave) {
    const index fewest = detail::divide_up(slot_count, max_bucket_slots_);
    index count = detail::round_up(detail::max(fewest, wanted), wave);
    // To fill the device evenly is not worth a second partition.
    if (fewest <= limits::max_fan_out) count = detail::min<index>(count, limits::max_fan_out);
    map_ = bucket_map::of_size(detail::round_up<index>(detail::divide_up(slot_count, count), 4));
    buckets_ = map_.bucket_of(static_cast<std::uint32_t>(slot_count - 1)) + 1;
  }

  table_shape shape_for(index part_items) const {
    table_shape shape{detail::round_up(map_.slot_count, 4), 0};
    for (table_shape larger{shape.slot_count, 1}; Reducer::sum_words > 0; ++larger.copy_bits) {
      if (1 << larger.copy_bits > limits::max_copies || larger.bytes() > table_bytes_ ||
          larger.sum_entries() * limits::min_items_per_copy > part_items)
        break;
      shape = larger;
    }
    return shape;
  }

  /// `split_blocks` bounds the blocks that take parts of split buckets, which are the first ones.
  template <class Source, class Schedule>
  void accumulate(index blocks, index split_blocks, const Source& source, const Schedule& schedule,
                  const Schedule& split_schedule, index part_items, std::uint64_t* tables) {
    using kernel = accumulate_kernel<Reducer, Source, Schedule, Result>;
    const table_shape shape = shape_for(part_items);
    if (has_two_passes_v<Reducer> && split_blocks > 0) {
      call_.launch(split_blocks, kernel{source, split_schedule, window_, map_, shape, tables, result_, error_word_,
                                        accumulate_launch::keys_of_split_buckets});
    }
    call_.launch(blocks,
                 kernel{source, schedule, window_, map_, shape, tables, result_, error_word_, accumulate_launch::main});
  }

  void reduce_directly(index slot_count) {
    choose_buckets(slot_count, limits::direct_buckets(n_, slot_count, call_.multiprocessors()), 1);
    const index wanted_parts =
        detail::clamp<index>(resident_blocks_ / buckets_, 1, limits::direct_parts(n_, map_.slot_count));
    const index part_items =
        detail::min(detail::round_up(detail::divide_up(n_, wanted_parts), limits::part_alignment), max_partial_terms);
    const index parts = detail::divide_up(n_, part_items);
    std::uint64_t* const tables =
        parts > 1 ? call_.take_grid_state(buckets_ * global_table<Reducer>::words_for(map_.slot_count)).counters
                  : nullptr;
    const direct_schedule schedule{n_, part_items, static_cast<std::uint32_t>(buckets_),
                                   static_cast<std::uint32_t>(parts)};
    accumulate(buckets_ * parts, parts > 1 ? buckets_ * parts : 0, source_, schedule, schedule, part_items, tables);
  }

  /// Chooses the tile of the partitions, and whether their runs are padded.
  void choose_tile(partition_plan& plan, int fan_out) const {
    using kernel = partition_items_kernel<T, item_source<Map, Values>, partition_pass::first>;
    static_assert(kernel::threads * kernel::items_per_thread <= count_kernel::items_per_block);
    // A short input has shorter tiles, so that it still fills the device.
    const index share = n_ / (call_.multiprocessors() * kernel::resident_blocks);
    const index wanted =
        detail::clamp<index>(share + 255, limits::min_partitioned_tile, kernel::threads * kernel::items_per_thread);
    const int room =
        (shared_bytes_ - kernel::counter_bytes(fan_out) - kernel::staging_bytes(16)) / item_buffer<T>::item_bytes;
    plan.tile = static_cast<int>(detail::min<index>(wanted, room)) / 256 * 256;
    const int padding = plan.coarse_bits == 0 ? limits::run_multiple(plan.tile / fan_out) - 1 : 0;
    plan.padding = plan.tile + fan_out * padding <= room ? padding : 0;
  }

  void partition_and_reduce(index slot_count) {
    choose_buckets(slot_count, limits::buckets(n_, resident_blocks_), resident_blocks_);
    partition_plan plan{};
    plan.map = map_;
    const bool partitions_twice = buckets_ > limits::max_fan_out;
    plan.coarse_bits = partitions_twice ? detail::log2_of(buckets_) / 2 : 0;
    // An item beyond the window may fall into the last group of buckets. It is then counted and moved like any other.
    buckets_ = detail::round_up(buckets_, index{1} << plan.coarse_bits);
    plan.buckets = static_cast<int>(buckets_);
    const int groups = plan.buckets >> plan.coarse_bits;
    const int second_fan_out =
        partitions_twice ? detail::min(limits::groups_per_tile << plan.coarse_bits, limits::max_fan_out) : 0;
    choose_tile(plan, detail::max(groups, second_fan_out));
    const index tiles = detail::divide_up<index>(n_, plan.tile);
    const index capacity = n_ + tiles * buckets_ * plan.padding;
    const bool finds_extents =
        n_ <= bucket_extents<std::uint32_t>::max_items && count_kernel::has_room_for_extents(buckets_, table_bytes_);
    plan.max_extent_items = finds_extents ? limits::max_extent_items(n_) : 0;
    const index most_planned = detail::max(capacity, plan.max_extent_items);  // The items of all parts.
    // Alignment may add a few items to a part.
    plan.max_whole_items = detail::min(limits::max_whole_items(capacity, resident_blocks_), max_partial_terms / 2);
    plan.max_small_items = 2 * capacity / buckets_;
    plan.part_items =
        detail::min(limits::part_items(n_, resident_blocks_), plan.max_whole_items) / item_vector * item_vector;
    const index most_split = detail::min((most_planned - 1) / plan.max_whole_items, buckets_);
    const index most_parts = most_split > 0 ? most_planned / plan.part_items + most_split : 0;

    const index words_per_table = global_table<Reducer>::words_for(map_.slot_count);
    item_buffer<T> grouped{};
    item_buffer<T> items{};
    std::uint64_t* tables = nullptr;
    call_.take_scratch([&](arena& memory) {
      plan.total = memory.take<partition_plan::totals>(1);
      plan.whole = memory.take<bucket_part>(buckets_);
      plan.split = memory.take<partition_plan::split_bucket>(most_split);
      plan.parts = memory.take<bucket_part>(most_parts);
      plan.cursors = memory.take<std::uint64_t>(buckets_);
      plan.coarse_cursors = memory.take<std::uint64_t>(groups);
      tables = memory.take<std::uint64_t>(most_split * words_per_table);
      items = gpu::take_item_buffer<T>(memory, capacity);
      grouped = partitions_twice ? gpu::take_item_buffer<T>(memory, n_) : items;
    });

    // Count. A count in shared memory has 32 bits, so each block must get fewer than 2^32 items.
    std::uint64_t* const counters = call_.take_grid_state(count_kernel::counter_count(plan)).counters;
    const index blocks = detail::max(call_.template blocks_for<count_kernel>(tiles), (capacity >> 31) + 1);
    call_.launch(blocks, count_kernel{n_, blocks, gpu::make_item_source(source_.map, repeated<char>{}), window_, plan,
                                      counters, error_word_});

    // Partition. From here on, a slot counts from the start of the window.
    using first_kernel = partition_items_kernel<T, item_source<Map, Values>, partition_pass::first>;
    using second_kernel = partition_items_kernel<T, decltype(grouped.source()), partition_pass::second>;
    call_.launch(tiles, first_kernel{n_, capacity, source_, window_, grouped, groups, plan, tables, words_per_table});
    if (partitions_twice) {
      const slot_window all{0, window_.count, window_.count};
      call_.launch(tiles, second_kernel{n_, capacity, grouped.source(), all, items, second_fan_out, plan, nullptr, 0});
    }

    // Accumulate.
    partition_plan only_split = plan;
    only_split.buckets = 0;
    const planned_items<item_source<Map, Values>, decltype(items.source())> planned{source_, items.source(),
                                                                                    window_.first, plan.total};
    accumulate(most_parts + buckets_, most_parts, planned, plan, only_split, n_ / buckets_, tables);
  }

  call<Vendor>& call_;
  index n_;
  item_source<Map, Values> source_;
  Result result_;
  std::uint32_t* error_word_;
  int resident_blocks_;
  int shared_bytes_;  // The dynamic shared memory that a block may have.
  int table_bytes_;
  index max_bucket_slots_;
  slot_window window_{};
  bucket_map map_{};
  index buckets_ = 0;
};

/// `n` must be positive. A blocking call returns false if an index is an error. A queued one leaves that to
/// its stream's next wait. No slot has changed in either case.
template <class Reducer, class Vendor, class Map, class Values, class Result>
bool scatter_reduce(const call_options<Vendor>& options, index n, const Map& map, const Values& values,
                    index slot_count, const Result& result, out_of_range_index outside) {
  call<Vendor> call(options);
  std::uint32_t* error_word = nullptr;
  if (outside == out_of_range_index::is_error)
    error_word = call.is_blocking() ? &gpu::pinned_flag(call) : &call.errors()->wrong_argument;
  scatter_reduction<Reducer, Vendor, Map, Values, Result> reduction(call, n, map, values, result, error_word);
  return detail::for_each_window<value_t<Map>>(slot_count, reduction.max_slots(), [&](const slot_window& window) {
    reduction.run(window);
    call.finish();
    return error_word == nullptr || !call.is_blocking() || *error_word == 0;
  });
}

IMPEL_TUNED_NAMESPACE_END
