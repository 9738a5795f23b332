// The kernel that counts the items of each bucket, and checks their indices.
//
// Each block of a persistent grid counts in shared memory, and adds its counts to global memory. The last block scans
// those into the plan of the later kernels: where each bucket starts, and how the buckets with many items are split.
// If the buckets' extents are short (extents.hpp), the plan has those in place of a partition.
// If an index is out of range, the plan has no items, and so the later kernels do nothing.
#pragma once

#include "../../block/prefix.hpp"
#include "accumulate.hpp"
#include "extents.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// What the count kernel leaves in scratch memory. It is also the schedule of the accumulate kernel, whose first blocks
/// take the parts of the split buckets, and whose later blocks take one whole bucket each, the large ones first.
struct partition_plan {
  static constexpr bool checks_indices = false;
  struct totals {
    index items;  // Those to partition. There are none after an error, or if the plan has extents.
    std::uint32_t parts;
    std::uint32_t split_buckets;
    bool has_extents;  // Whether the parts are extents of the input.
  };
  struct split_bucket {
    index first;
    index last;
    std::uint32_t bucket;
    std::uint32_t parts;
    std::uint32_t first_part;
  };

  int buckets;
  bucket_map map;
  int coarse_bits;         // A first pass of two partitions by groups of 2^coarse_bits buckets.
  int tile;                // The items that one block partitions.
  std::uint32_t padding;   // A mask. Each tile's run of a bucket's items is padded to a multiple of padding + 1.
  index max_extent_items;  // The most items that the extents may hold together, or 0 if they are not looked for.
  index max_small_items;   // A bucket with more items starts before the others.
  index max_whole_items;   // A bucket with more items is split.
  index part_items;        // A multiple of item_vector.
  totals* total;
  split_bucket* split;
  bucket_part* parts;
  bucket_part* whole;      // One for each bucket, which is empty if that is split.
  std::uint64_t* cursors;  // Where the next item of each bucket goes.
  std::uint64_t* coarse_cursors;

  IMPEL_KERNEL_CODE bucket_part part_of(index block) const {
    const index number = block - total->parts;
    return number < 0 ? parts[block] : number < buckets ? whole[number] : bucket_part{};
  }
  IMPEL_KERNEL_CODE std::uint32_t padded(std::uint32_t count) const { return (count + padding) & ~padding; }
};

/// The items that a plan's parts refer to. Either way, their slots count from the start of the window.
template <class Input, class Partitioned>
struct planned_items {
  Input input;
  Partitioned partitioned;
  std::uint64_t first_slot;  // Of the window, from which the slots of partitioned items count.
  const partition_plan::totals* total;

  template <class Group, class Items>
  IMPEL_KERNEL_CODE bool load(const Group& group, index first, index last, slot_window window, std::uint32_t unused,
                              Items& items) const {
    if (!total->has_extents) return partitioned.load(group, first, last, window, unused, items);
    window.first += first_slot;
    return input.load(group, first, last, window, unused, items);
  }

  template <class Group>
  IMPEL_KERNEL_CODE void prefetch(const Group& group, index first, int count, index last) const {
    if (!total->has_extents) return partitioned.prefetch(group, first, count, last);
    input.prefetch(group, first, count, last);
  }
};

template <class Map>
struct count_buckets_kernel {
  using limits = tuning::scatter_reduce;
  static constexpr int threads = limits::count_threads;
  static constexpr int resident_blocks = limits::count_resident_blocks;
  static constexpr int items_per_thread = limits::counted_items;
  static constexpr int items_per_block = threads * items_per_thread;

  template <int Width>
  struct storage {
    index of_warp[threads / Width];
    std::uint32_t parts;
    std::uint32_t split_buckets;
    std::uint32_t large_buckets;
    std::uint32_t other_buckets;
    std::uint32_t warps_without_extents;
    bool is_last;
  };

  index n;
  index blocks;
  item_source<Map, repeated<char>> source;
  slot_window window;
  partition_plan plan;
  std::uint64_t* counters;    // One for each bucket, the finished blocks, has_error, lacks_extents, and the extents.
  std::uint32_t* error_word;  // Null if an index out of range is ignored.

  /// A block has a count for each bucket in shared memory, and if there is room, the words of its extent.
  static bool has_room_for_extents(index buckets, index bytes) {
    return (buckets + 1) * (1 + bucket_extents<std::uint32_t>::words_per_bucket) * index{sizeof(std::uint32_t)} <=
           bytes;
  }
  static index counter_count(const partition_plan& plan) { return plan.buckets + 3 + extent_words(plan); }
  std::size_t dynamic_shared_bytes() const { return (plan.buckets + 1 + extent_words(plan)) * sizeof(std::uint32_t); }

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared, unsigned char* memory) const {
    auto* const counts = reinterpret_cast<std::uint32_t*>(memory);
    const bucket_extents<std::uint32_t> own_extents{counts + plan.buckets + 1};
    for (int k = group.rank(); k < plan.buckets + 1 + extent_words(plan); k += threads) counts[k] = 0;
    if (group.rank() == 0) {
      shared.parts = 0;
      shared.split_buckets = 0;
      shared.large_buckets = 0;
      shared.other_buckets = 0;
      shared.warps_without_extents = 0;
    }
    group.sync();

    // Count this block's tiles. The items outside the window go to a dummy counter.
    bool is_any_outside = false;
    bool finds_extents = plan.max_extent_items > 0;  // Until this warp gives up.
    IMPEL_NO_UNROLL
    for (index first = group.block() * plan.tile; first < n; first += blocks * plan.tile) {
      thread_items<char, items_per_thread> items;
      const index last = detail::min(first + plan.tile, n);
      is_any_outside |= source.load(group, first, last, window, UINT32_MAX, items);
      if (group.rank() == 0) source.prefetch(group, first + blocks * plan.tile, plan.tile, n);
      // On some devices, a warp that has given up must still run the same collectives as the others.
      if (Group::warps_may_diverge ? finds_extents : plan.max_extent_items > 0) {
        const index of_warp = first + group.warp() * Group::width * items_per_thread;
        finds_extents &= own_extents.include(group, items.slot_ids, plan.map, window.count, of_warp,
                                             detail::min(of_warp + Group::width * items_per_thread, last));
      }
      if (plan.padding != 0) group.sync();
      IMPEL_UNROLL
      for (const std::uint32_t slot : items.slot_ids)
        group.add_shared(counts + detail::min<std::uint32_t>(plan.map.bucket_of(slot), plan.buckets), 1);
      if (plan.padding == 0) continue;
      group.sync();
      for (int bucket = group.rank(); bucket < plan.buckets; bucket += threads)
        counts[bucket] = plan.padded(counts[bucket]);
    }
    if (is_any_outside && error_word != nullptr) group.store(has_error(), std::uint64_t{1});
    if (!finds_extents && group.lane() == 0) group.add_shared(&shared.warps_without_extents, 1);
    group.sync();

    // Add the counts and the extents to the global ones.
    for (int bucket = group.rank(); bucket < plan.buckets; bucket += threads) {
      if (counts[bucket] != 0) group.add(counters + bucket, std::uint64_t{counts[bucket]});
    }
    if (shared.warps_without_extents > 0 && group.rank() == 0) group.store(lacks_extents(), std::uint64_t{1});
    for (int k = group.rank(); shared.warps_without_extents == 0 && k < extent_words(plan); k += threads) {
      if (own_extents.words[k] != 0) group.atomic_max(extents().words + k, std::uint64_t{own_extents.words[k]});
    }
    if (gpu::is_last_block(group, counters + plan.buckets, blocks, shared.is_last)) write_plan(group, shared);
  }

 private:
  static IMPEL_INLINE int extent_words(const partition_plan& plan) {
    return plan.max_extent_items > 0 ? plan.buckets * bucket_extents<std::uint32_t>::words_per_bucket : 0;
  }
  IMPEL_KERNEL_CODE std::uint64_t* has_error() const { return counters + plan.buckets + 1; }
  IMPEL_KERNEL_CODE std::uint64_t* lacks_extents() const { return counters + plan.buckets + 2; }
  IMPEL_KERNEL_CODE bucket_extents<std::uint64_t> extents() const { return {counters + plan.buckets + 3}; }

  /// It also sets the counters back to zero.
  template <class Group>
  IMPEL_KERNEL_CODE void write_plan(const Group& group, storage<Group::width>& shared) const {
    const auto load_count = [&](int bucket) {
      return bucket < plan.buckets ? static_cast<index>(group.load(counters + bucket)) : 0;
    };
    index next_count = load_count(group.rank());
    const bool is_cancelled = group.load(has_error()) != 0;
    const bool has_extents = group.load(lacks_extents()) == 0 && !is_cancelled && are_extents_short(group, shared);
    index total = 0;
    IMPEL_NO_UNROLL
    for (int first = 0; first < plan.buckets; first += threads) {
      const int bucket = first + group.rank();
      const index count = is_cancelled ? 0 : next_count;
      next_count = load_count(bucket + threads);
      const index start = exclusive_sum(group, shared, count, total);
      if (bucket < plan.buckets) {
        const auto own = has_extents ? extents().load(group, bucket) : position_pair<index>{start, start + count};
        plan_bucket(group, shared, bucket, own.a, own.b - own.a);
      }
      group.sync();
    }
    for (std::uint32_t number = group.warp(); number < shared.split_buckets; number += threads / Group::width)
      write_parts(group, number);
    for (int k = group.rank(); k < extent_words(plan); k += threads) extents().words[k] = 0;
    if (group.rank() != 0) return;
    *plan.total = {has_extents ? 0 : total, shared.parts, shared.split_buckets, has_extents};
    *has_error() = *lacks_extents() = 0;
    if (is_cancelled) error_flag{error_word, argument_error::position_out_of_range}.set();
  }

  template <class Group>
  IMPEL_KERNEL_CODE bool are_extents_short(const Group& group, storage<Group::width>& shared) const {
    index own = 0;
    for (int bucket = group.rank(); bucket < plan.buckets; bucket += threads) {
      const position_pair<index> extent = extents().load(group, bucket);
      own += extent.b - extent.a;
    }
    index total = 0;
    exclusive_sum(group, shared, own, total);
    group.sync();
    return total <= plan.max_extent_items;
  }

  /// Returns `total` plus the values of the earlier threads, and then adds all the values to `total`.
  template <class Group>
  static IMPEL_KERNEL_CODE index exclusive_sum(const Group& group, storage<Group::width>& shared, index value,
                                               index& total) {
    // Pieces of 26 bits cannot overflow within a warp.
    const auto in_pieces = [](index term, const auto& sum) {
      return sum(static_cast<std::uint32_t>(term % (1 << 26))) +
             (index{sum(static_cast<std::uint32_t>(term >> 26))} << 26);
    };
    const index in_warp = in_pieces(value, [&](std::uint32_t piece) { return gpu::warp_inclusive_sum(group, piece); });
    if (group.lane() == Group::width - 1) shared.of_warp[group.warp()] = in_warp;
    group.sync();
    index earlier = 0;
    index all = 0;
    for (int warp = group.lane(); warp < threads / Group::width; warp += Group::width) {
      earlier += warp < group.warp() ? shared.of_warp[warp] : 0;
      all += shared.of_warp[warp];
    }
    const auto warp_sum = [&](std::uint32_t piece) { return group.warp_sum(piece); };
    const index start = total + in_pieces(earlier, warp_sum) + in_warp - value;
    total += in_pieces(all, warp_sum);
    return start;
  }

  template <class Group>
  IMPEL_KERNEL_CODE void plan_bucket(const Group& group, storage<Group::width>& shared, std::uint32_t bucket,
                                     index start, index count) const {
    counters[bucket] = 0;
    plan.cursors[bucket] = start;
    if (bucket % (1U << plan.coarse_bits) == 0) plan.coarse_cursors[bucket >> plan.coarse_bits] = start;
    const bool is_whole = count > 0 && count <= plan.max_whole_items;
    const std::uint32_t number = is_whole && count > plan.max_small_items
                                     ? group.add_shared(&shared.large_buckets, 1)
                                     : plan.buckets - 1 - group.add_shared(&shared.other_buckets, 1);
    plan.whole[number] =
        is_whole ? bucket_part{start - start % item_vector, start + count, bucket, 1, 0} : bucket_part{};
    if (count <= plan.max_whole_items) return;
    const auto parts = static_cast<std::uint32_t>(detail::divide_up(count, plan.part_items));
    plan.split[group.add_shared(&shared.split_buckets, 1)] = {start, start + count, bucket, parts,
                                                              group.add_shared(&shared.parts, parts)};
  }

  /// A warp writes the parts of one split bucket.
  template <class Group>
  IMPEL_KERNEL_CODE void write_parts(const Group& group, std::uint32_t number) const {
    const partition_plan::split_bucket split = plan.split[number];
    for (std::uint32_t k = group.lane(); k < split.parts; k += Group::width) {
      const index first = split.first - split.first % item_vector + k * plan.part_items;
      const index last = k + 1 < split.parts ? first + plan.part_items : split.last;
      plan.parts[split.first_part + k] = {first, last, split.bucket, split.parts, number};
    }
  }
};

IMPEL_TUNED_NAMESPACE_END
