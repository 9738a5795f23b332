// scatter_reduce combines each value into the slot that its index names. It needs no atomics.
//
// If there are few slots, each worker reduces a slice of the input into a private table (slot_table.hpp), and the
// tables are then combined. Otherwise the items are first partitioned into buckets whose tables fit the cache
// (partitioned_items.hpp). One worker reduces each bucket, except that all workers share a bucket with hot slots.
#pragma once

#include "partitioned_items.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

template <class Reducer, class Result>
class scatter_reduction {
  using table = slot_table<Reducer>;
  using T = typename Reducer::value_type;
  using key_type = typename Reducer::key_type;
  using limits = tuning::scatter_reduce;
  static constexpr int block = limits::block;
  static constexpr index max_part_blocks = max_partial_terms / block;
  static constexpr bool has_two_passes = has_two_passes_v<Reducer>;

 public:
  scatter_reduction(const worker_pool& pool, index n, const slot_window& window, const Result& result,
                    out_of_range_index outside)
      : workers_(pool.for_pass(n, limits::cost_bytes)),
        slots_{static_cast<index>(window.first), static_cast<index>(window.first) + window.count},
        result_{result},
        ignores_outside_(outside == out_of_range_index::is_ignored),
        is_partitioned_(!limits::privatizes(n, window.count, workers_.size())),
        bucket_bits_(limits::bucket_bits(seq::bit_width(window.count - 1), workers_.size())),
        entries_((is_partitioned_ ? index{1} << bucket_bits_ : window.count) + 1),
        pitch_(detail::round_up<index>(entries_, block) + (workers_.size() > 1 ? limits::gap : 0)),
        // A partition adds at most one partial block for each worker to a bucket.
        tables_(parts_for(detail::divide_up<index>(n, block) + workers_.size())),
        keys_(pool, Reducer::has_keys ? pitch_ * tables_ : 0),
        sums_(pool, table::has_sums ? pitch_ * tables_ : 0) {}

  template <class Input>
  bool run(const Input& input) const {
    return is_partitioned_ ? partition_and_reduce(input) : reduce_together(input, {0, input.count()}, slots_);
  }

 private:
  int parts_for(index blocks) const {
    return static_cast<int>(detail::round_up<index>(detail::divide_up(blocks, max_part_blocks), workers_.size()));
  }
  table table_of(int part) const {
    return {keys_.data() + (Reducer::has_keys ? part * pitch_ : 0),
            sums_.data() + (table::has_sums ? part * pitch_ : 0)};
  }

  /// Calls visit(count, slot) for runs that cover `slot_range`. `count` is a constant, of a whole block or of one slot.
  template <class Visit>
  static void for_each_run(range slot_range, const Visit& visit) {
    index slot = slot_range.first;
    for (; slot + block <= slot_range.last; slot += block) visit(std::integral_constant<int, block>(), slot);
    for (; slot < slot_range.last; ++slot) visit(std::integral_constant<int, 1>(), slot);
  }

  void include_initial_values(const table& own, range some, index first_slot) const {
    for_each_run(some, [&](auto count, index slot) {
      result_.template include_initial_values<decltype(count)::value>(first_slot + slot, own.keys + slot);
    });
  }

  /// All workers reduce blocks whose slots count from slots.first.
  template <class Blocks>
  bool reduce_together(const Blocks& blocks, range numbers, range slot_range) const {
    const int parts = parts_for(numbers.size());
    const table first = table_of(0);

    // Phase 1: the first pass over the items, which also checks their indices.
    std::atomic<bool> are_in_range{true};
    workers_.run(parts, [&](int part) {
      const table own = table_of(part);
      own.clear(0, entries_);
      if constexpr (Reducer::has_keys) {
        if (!own.raise_keys(blocks, numbers.part(part, parts), slot_range.size())) are_in_range = false;
      } else {
        if (!own.add_terms(blocks, numbers.part(part, parts))) are_in_range = false;
      }
    });
    if (!are_in_range && !ignores_outside_) return false;

    // Phase 2: the first table gets the keys of all tables and of the initial values. All terms are made with those.
    const auto merge_keys = [&](range some) {
      for (int part = 1; Reducer::has_keys && part < parts; ++part) {
        const key_type* const other = table_of(part).keys;
        for (index slot = some.first; slot < some.last; ++slot)
          first.keys[slot] = detail::max(first.keys[slot], other[slot]);
      }
      if constexpr (has_two_passes) include_initial_values(first, some, slot_range.first);
    };
    if constexpr (has_two_passes) {
      cpu::for_each_range(workers_, slot_range.size(), cost::uniform, merge_keys, parts);
      workers_.run(parts, [&](int part) {
        table{first.keys, table_of(part).sums}.add_terms(blocks, numbers.part(part, parts));
      });
    }

    // Phase 3: combine the tables.
    const auto finish = [&](range some) {
      if constexpr (!has_two_passes) merge_keys(some);
      for_each_run(some, [&](auto count, index slot) {
        constexpr int length = decltype(count)::value;
        total_sum sums[length] = {};
        for (int part = 0; table::has_sums && part < parts; ++part) {
          const auto* const other = table_of(part).sums + slot;
          for (int k = 0; k < length; ++k) sums[k] += other[k];
        }
        result_.template finish<length>(slot_range.first + slot, first.keys + (Reducer::has_keys ? slot : 0), sums);
      });
    };
    cpu::for_each_range(workers_, slot_range.size(), cost::uniform, finish, parts);
    return true;
  }

  /// One worker reduces a bucket in a table that is clear, and leaves it clear.
  template <class Blocks>
  void reduce_alone(const table own, const Blocks& blocks, range numbers, range slot_range) const {
    // If few slots have items, the items say which those are.
    const auto for_each_used_run = [&](const auto& visit) {
      if (numbers.size() * block * limits::max_slots_per_item >= slot_range.size())
        return visit(range{0, slot_range.size()});
      blocks.for_each(numbers, [&](const item_block<T>& items) {
        for (const index slot : items.slot_ids) {
          if (slot < slot_range.size() && (!Reducer::has_keys || own.key(slot) != 0)) visit(range{slot, slot + 1});
        }
      });
    };
    if constexpr (Reducer::has_keys) own.raise_keys(blocks, numbers, slot_range.size());
    if constexpr (has_two_passes)
      for_each_used_run([&](range some) { include_initial_values(own, some, slot_range.first); });
    if constexpr (table::has_sums) own.add_terms(blocks, numbers);
    for_each_used_run([&](range some) {
      for_each_run(some, [&](auto count, index slot) {
        result_.template finish<decltype(count)::value>(slot_range.first + slot,
                                                        own.keys + (Reducer::has_keys ? slot : 0),
                                                        own.sums + (table::has_sums ? slot : 0));
        own.clear(slot, count);
      });
    });
    own.clear(slot_range.size(), 1);  // The window's dummy slot may be here.
  }

  template <class Input>
  bool partition_and_reduce(const Input& input) const {
    const partitioned_items<T> items(workers_, input.count(), slots_.size(), bucket_bits_);
    if (!items.partition(input) && !ignores_outside_) return false;

    const index bucket_slots = index{1} << bucket_bits_;
    const index buckets = detail::divide_up(slots_.size(), bucket_slots);
    const index most_alone =
        detail::min(limits::max_unshared_items(input.n, bucket_slots, workers_.size()) / block, max_part_blocks);
    const auto slots_of = [&](index bucket) {
      const index first = slots_.first + bucket * bucket_slots;
      return range{first, detail::min(first + bucket_slots, slots_.last)};
    };
    std::atomic<index> next{0};
    workers_.run([&](int worker) {
      table_of(worker).clear(0, entries_);
      for (index bucket = 0; (bucket = next.fetch_add(1, std::memory_order_relaxed)) < buckets;) {
        const range own = items.blocks_of(bucket);
        if (own.size() > 0 && own.size() <= most_alone)
          reduce_alone(table_of(worker), items.blocks(input, slots_of(bucket)), own, slots_of(bucket));
      }
    });
    for (index bucket = 0; bucket < buckets; ++bucket) {
      const range own = items.blocks_of(bucket);
      if (own.size() > most_alone) reduce_together(items.blocks(input, slots_of(bucket)), own, slots_of(bucket));
    }
    return true;
  }

  worker_pool workers_;
  range slots_;
  result_slots<Reducer, Result> result_;
  bool ignores_outside_;
  bool is_partitioned_;
  int bucket_bits_;
  index entries_;  // The slots in a table, with the dummy one.
  index pitch_;
  int tables_;
  scratch_array<key_type> keys_;
  scratch_array<typename Reducer::partial_sum> sums_;
};

/// `n` must be positive. It returns false, and has then written nothing, if an index is an error.
template <class Reducer, class Map, class Values, class Result>
bool scatter_reduce(const worker_pool& pool, index n, const Map& map, const Values& values, index slot_count,
                    const Result& result, out_of_range_index outside) {
  return detail::for_each_window<value_t<Map>>(slot_count, index{1} << 30, [&](const slot_window& window) {
    return scatter_reduction<Reducer, Result>(pool, n, window, result, outside)
        .run(input_blocks<typename Reducer::value_type, Map, Values>{n, map, values, window});
  });
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
