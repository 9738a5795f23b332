// The kernel that partitions items by bucket, into the places that the count kernel has planned.
//
// A block groups its tile by bucket in shared memory, so that it writes runs. It claims the place of each run with an
// atomic addition. The order within a bucket does not matter, so no block waits for another. Short runs are
// padded to whole sectors, since a write to part of one costs several times as much.
//
// Runs would be too short for very many buckets. Then a first pass partitions by groups of buckets. In the second, a
// tile holds only buckets that lie close to that of its first item.
#pragma once

#include "count.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

enum class partition_pass { first, second };

template <class T, class Source, partition_pass Pass>
struct partition_items_kernel {
  using limits = tuning::scatter_reduce;
  static constexpr int threads = limits::partition_threads;
  static constexpr int resident_blocks = limits::partition_resident_blocks;
  static constexpr int items_per_thread = limits::partitioned_items(sizeof(T));
  static constexpr int buckets_per_thread = detail::divide_up(limits::max_fan_out, threads);
  static constexpr bool is_first = Pass == partition_pass::first;
  static constexpr std::uint32_t no_slot = UINT32_MAX;   // Its bucket is above every real one.
  static constexpr std::uint32_t is_padding = 1U << 31;  // This bit puts a slot outside every window.
  using items_type = thread_items<T, items_per_thread>;

  template <int Width>
  struct storage {
    std::uint32_t staged;
  };

  index n;
  index capacity;  // Of the output.
  Source source;
  slot_window window;
  item_buffer<T> output;
  int fan_out;  // The buckets, or groups of them, for which a block has counters.
  partition_plan plan;
  std::uint64_t* global_tables;
  index words_per_table;

  /// The items that a block has no use for are all staged in one more place, after these.
  IMPEL_INLINE int staging_places() const { return detail::round_up<int>(plan.tile + fan_out * plan.padding, 16); }
  static IMPEL_INLINE constexpr int staging_bytes(int places) { return (places + 16) * item_buffer<T>::item_bytes; }
  static constexpr int counter_bytes(int buckets) { return 8 * buckets + 4 * (buckets + dummy_entries); }
  std::size_t dynamic_shared_bytes() const { return staging_bytes(staging_places()) + counter_bytes(fan_out); }

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared, unsigned char* memory) const {
    const partition_plan::totals total = *plan.total;
    if constexpr (is_first) clear_global_tables(group, total.split_buckets * words_per_table);
    // A plan with no items to partition ends every block here.
    const index first = group.block() * plan.tile;
    const index last = detail::min(first + plan.tile, is_first && total.items > 0 ? n : total.items);
    if (first >= last) return;
    const int places = staging_places();
    block_state block{item_buffer<T>::at(memory, places + 16),
                      static_cast<std::uint32_t>(places),
                      reinterpret_cast<std::uint32_t*>(memory + staging_bytes(places) + fan_out * sizeof(index)),
                      reinterpret_cast<index*>(memory + staging_bytes(places)),
                      0,
                      static_cast<std::uint32_t>(fan_out + group.lane())};

    // Load the tile.
    items_type items;
    source.load(group, first, last, window, no_slot, items);
    if (group.rank() == 0) {
      shared.staged = 0;
      source.prefetch(group, first + limits::prefetch_distance, plan.tile, n);
    }
    for (int k = group.rank(); k < fan_out + dummy_entries; k += threads) block.counters[k] = k < fan_out ? 0 : places;
    if constexpr (!is_first) {
      block.base = plan.map.bucket_of(static_cast<std::uint32_t>(source.map(first)), plan.coarse_bits)
                   << plan.coarse_bits;
      write_distant_items(group, block, items);
    }
    group.sync();

    // Count the items of each bucket.
    IMPEL_UNROLL
    for (const std::uint32_t slot : items.slot_ids) group.add_shared(block.counters + counter_of(block, slot), 1);
    group.sync();

    // Give each bucket its place in shared memory, in any order, and claim its place in the output.
    std::uint32_t starts[buckets_per_thread];
    std::uint64_t claimed[buckets_per_thread] = {};
    std::uint32_t of_thread = 0;
    IMPEL_UNROLL
    for (int k = 0; k < buckets_per_thread; ++k) {
      const int bucket = k * threads + group.rank();
      const std::uint32_t count = bucket < fan_out ? block.counters[bucket] : 0;
      if (count > 0) claimed[k] = group.add(cursors() + block.base + bucket, std::uint64_t{plan.padded(count)});
      starts[k] = of_thread;
      of_thread += plan.padded(count);
    }
    const std::uint32_t inclusive = gpu::warp_inclusive_sum(group, of_thread);
    const std::uint32_t of_warp = group.lane() == Group::width - 1 ? group.add_shared(&shared.staged, inclusive) : 0;
    const std::uint32_t thread_start = group.shuffle_word(of_warp, Group::width - 1) + inclusive - of_thread;
    IMPEL_UNROLL
    for (int k = 0; k < buckets_per_thread; ++k) {
      starts[k] += thread_start;
      if (k * threads + group.rank() < fan_out) block.counters[k * threads + group.rank()] = starts[k];
    }
    group.sync();

    // Group the items in shared memory.
    stage(group, block, items);
    group.sync();
    IMPEL_UNROLL
    for (int k = 0; k < buckets_per_thread; ++k) {
      const int bucket = k * threads + group.rank();
      if (bucket >= fan_out) continue;
      block.offsets[bucket] = static_cast<index>(claimed[k]) - starts[k];
      IMPEL_NO_UNROLL
      for (std::uint32_t place = block.counters[bucket]; (place & plan.padding) != 0; ++place)
        block.staging.store(swizzled(place), is_padding | plan.map.first_slot(bucket), T{0});
    }
    group.sync();

    // Write the runs.
    write_runs(group, block, static_cast<int>(shared.staged));
  }

 private:
  struct block_state {
    item_buffer<T> staging;
    std::uint32_t dummy_place;
    std::uint32_t* counters;
    index* offsets;      // From a place in `staging` to one in the output.
    std::uint32_t base;  // The bucket of the first counter.
    std::uint32_t dummy;
  };

  IMPEL_KERNEL_CODE std::uint64_t* cursors() const { return is_first ? plan.coarse_cursors : plan.cursors; }

  IMPEL_KERNEL_CODE std::uint32_t bucket_of(const block_state& block, std::uint32_t slot) const {
    return is_first ? plan.map.bucket_of(slot, plan.coarse_bits) : plan.map.bucket_of(slot) - block.base;
  }
  IMPEL_KERNEL_CODE std::uint32_t counter_of(const block_state& block, std::uint32_t slot) const {
    return detail::min(bucket_of(block, slot), block.dummy);
  }

  /// Threads that each stage a run of items would otherwise meet in one bank.
  static IMPEL_KERNEL_CODE std::uint32_t swizzled(std::uint32_t place) { return place ^ (place >> 4 & 15); }

  template <class Group>
  IMPEL_KERNEL_CODE void stage(const Group& group, const block_state& block, const items_type& items) const {
    const auto store = [&](int k, std::uint32_t place) {
      block.staging.store(swizzled(detail::min(place, block.dummy_place)), items.slot_ids[k], items.values[k]);
    };
    const auto counter = [&](int k) { return counter_of(block, Group::opaque(items.slot_ids[k])); };
    // If many lanes' first two items share a bucket, one is hot. A thread then places all its items there with one
    // atomic.
    const auto repeats = Group::warps_may_diverge ? group.ballot(counter(0) == counter(1)) : 0;
    if (Group::popcount(repeats) * limits::lanes_per_repeat >= Group::width) {
      const std::uint32_t own = group.shuffle_word(counter(0), Group::highest_bit(repeats));
      std::uint32_t count = 0;
      IMPEL_UNROLL
      for (int k = 0; k < items_per_thread; ++k) count += counter(k) == own ? 1 : 0;
      std::uint32_t next = group.add_shared(block.counters + own, count);
      IMPEL_UNROLL
      for (int k = 0; k < items_per_thread; ++k) {
        const std::uint32_t other = counter(k);
        const std::uint32_t place = group.add_shared(block.counters + (other == own ? block.dummy : other), 1);
        store(k, other == own ? next++ : place);
      }
    } else {
      IMPEL_UNROLL
      for (int first = 0; first < items_per_thread; first += item_vector) {
        std::uint32_t places[item_vector];
        IMPEL_UNROLL
        for (int k = 0; k < item_vector; ++k) places[k] = group.add_shared(block.counters + counter(first + k), 1);
        IMPEL_UNROLL
        for (int k = 0; k < item_vector; ++k) store(first + k, places[k]);
      }
    }
  }

  template <class Group>
  IMPEL_KERNEL_CODE void write_runs(const Group& group, const block_state& block, int staged) const {
    // A thread reads several items before it writes any.
    constexpr int batch = limits::written_items;
    IMPEL_NO_UNROLL
    for (int first = group.rank(); first < staged; first += batch * threads) {
      std::uint32_t slot_ids[batch];
      T values[batch];
      index offsets[batch];
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k)
        block.staging.source().read(swizzled(detail::min(first + k * threads, staged - 1)), slot_ids[k], values[k]);
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) offsets[k] = block.offsets[bucket_of(block, slot_ids[k] & ~is_padding)];
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) {
        if (first + k * threads < staged) write(offsets[k] + first + k * threads, slot_ids[k], values[k]);
      }
    }
  }

  /// A position can be too large only if the map has given other indices than when they were counted.
  IMPEL_KERNEL_CODE void write(index position, std::uint32_t slot, T value) const {
    output.store(static_cast<index>(detail::min<std::uint64_t>(position, capacity - 1)), slot, value);
  }

  template <class Group>
  IMPEL_KERNEL_CODE void clear_global_tables(const Group& group, index words) const {
    IMPEL_NO_UNROLL
    for (index k = group.block() * threads + group.rank(); k < words;
         k += detail::divide_up<index>(n, plan.tile) * threads)
      global_tables[k] = 0;
  }

  /// A tile that spans many nearly empty groups of buckets has no counters for the later ones.
  template <class Group>
  IMPEL_KERNEL_CODE void write_distant_items(const Group& group, const block_state& block, items_type& items) const {
    IMPEL_UNROLL
    for (int k = 0; k < items_per_thread; ++k) {
      const std::uint32_t slot = items.slot_ids[k];
      if (bucket_of(block, slot) < static_cast<std::uint32_t>(fan_out) || slot == no_slot) continue;
      write(static_cast<index>(group.add(plan.cursors + plan.map.bucket_of(slot), std::uint64_t{1})), slot,
            items.values[k]);
      items.slot_ids[k] = no_slot;
    }
  }
};

IMPEL_TUNED_NAMESPACE_END
