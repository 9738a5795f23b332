// merge, by merge path. The same kernels run the passes of merge_sort.
//
// They work on a job. Its `begin()` gives an object that has:
//   pair_at(position)          the sorted_pair that produces that position of the output
//   sinks(group)               where the keys and their origins go
//   prefetch(group, piece)     a chance to fetch what the origins will lead to
// and the job itself has:
//   on_crossed_splits                what to do if the cuts of two tiles cross, as those of a bad comparator may
//   reject(group)              for crossed_splits::rejected: reports such cuts
//   is_cancelled(group)        for crossed_splits::rejected: whether to do nothing, after an earlier job's report
#pragma once

#include "../block/merge_tile.hpp"
#include "../runtime/call.hpp"
#include "../sort/key_value.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

enum class crossed_splits {
  impossible,  // the comparator is a strict weak order for certain
  rejected,    // the job is told, and must discard the output
  repaired,    // the cuts are moved until they agree, for a job of one pair
};

/// Finds the cut at the start of each tile.
template <class Job, class Compare, bool Balanced>
struct partition_kernel {
  static constexpr int threads = 128;
  static constexpr int resident_blocks = 1;
  template <int Width>
  using storage = no_storage;

  Job job;
  Compare before;
  index tiles;
  int tile;
  int log_team;
  cut<index>* cuts;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, no_storage& /*shared*/) const {
    if constexpr (Job::on_crossed_splits == crossed_splits::rejected) {
      if (job.is_cancelled(group)) return;
    }
    const index thread = group.block() * threads + group.rank();
    const index number = detail::min(thread >> log_team, tiles - 1);
    const auto pair = job.begin().pair_at(number * tile);
    const index diagonal = number * tile - pair.first;
    const index from_a = gpu::warp_merge_path(group, log_team, pair, diagonal, before);
    if (thread != number << log_team) return;
    const cut<index> at{from_a, diagonal - from_a};
    if constexpr (Balanced) {
      cuts[number] = detail::balanced(pair.a, pair.b, pair.b_count, at, before);
    } else {
      cuts[number] = at;
    }
  }

  /// Larger teams wait for memory less often but read more of it, which pays while the searches are few (H100).
  template <class Vendor>
  static void launch(call<Vendor>& call, const Job& job, const Compare& before, index tiles, int tile,
                     cut<index>* cuts) {
    const int log_team = detail::clamp(detail::log2_of(256 * call.multiprocessors() / tiles), 1, 4);
    call.launch(detail::divide_up<index>(tiles << log_team, threads),
                partition_kernel{job, before, tiles, tile, log_team, cuts});
  }
};

template <class Job, class Compare, int Threads, int Items>
struct merge_kernel {
  static constexpr int threads = Threads;
  using inputs = typename Job::inputs;
  static constexpr int resident_blocks =
      (inputs::is_staged && inputs::staged_bytes <= 4 ? 1536 : 1024) / Threads;  // H100
  static constexpr int tile = Threads * Items;

  template <int Width>
  struct storage {
    tile_merge<inputs, threads, Items, Job::on_crossed_splits != crossed_splits::impossible> merge;
    index ends[2];
  };

  Job job;
  Compare before;
  const cut<index>* cuts;  // null: each block finds its own

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    if constexpr (Job::on_crossed_splits == crossed_splits::rejected) {
      if (job.is_cancelled(group)) return;
    }
    const index first = group.block() * tile;
    const auto& work = job.begin();
    const auto pair = work.pair_at(first);
    const index diagonal = first - pair.first;
    const int count = gpu::tile_count(pair.a_count + pair.b_count, diagonal, tile);
    const auto [a_first, a_last] = find_ends(group, shared, pair, diagonal, count);
    const index b_first = diagonal - a_first;
    const index a_count = detail::clamp(a_last - a_first, detail::max<index>(0, count - (pair.b_count - b_first)),
                                        detail::min<index>(count, pair.a_count - a_first));
    const inputs piece{pair, {a_first, b_first}, static_cast<int>(a_count), count};
    if constexpr (Job::on_crossed_splits == crossed_splits::rejected) {
      if (a_count != a_last - a_first) job.reject(group);
    }
    work.prefetch(group, piece);
    shared.merge(group, piece, count, before, work.sinks(group), first);
  }

  /// With few tiles, a search by each block costs less than a launch for all of them (H100). But a repair reads the
  /// cuts of other blocks.
  template <class Vendor>
  static bool needs_cuts(call<Vendor>& call, index tiles) {
    return tiles > (Job::on_crossed_splits == crossed_splits::repaired ? 2 : index{4} * call.multiprocessors());
  }

  template <class Vendor>
  static void launch(call<Vendor>& call, const Job& job, const Compare& before, index tiles, cut<index>* cuts) {
    if (needs_cuts(call, tiles)) partition_kernel<Job, Compare, false>::launch(call, job, before, tiles, tile, cuts);
    call.launch(tiles, merge_kernel{job, before, needs_cuts(call, tiles) ? cuts : nullptr});
  }

 private:
  struct a_range {
    index first;
    index last;
  };

  /// The tile's piece of the first range.
  template <class Group, class Storage, class Pair>
  IMPEL_KERNEL_CODE a_range find_ends(const Group& group, Storage& shared, const Pair& pair, index diagonal,
                                      int count) const {
    if (cuts != nullptr) {
      const bool ends_pair = diagonal + count == pair.a_count + pair.b_count;
      if constexpr (Job::on_crossed_splits != crossed_splits::repaired) {
        return {cuts[group.block()].a, ends_pair ? pair.a_count : cuts[group.block() + 1].a};
      } else if (group.warp() == 0) {
        a_range own{cuts[group.block()].a, ends_pair ? pair.a_count : cuts[group.block() + 1].a};
        if (has_crossing(group, pair)) own = repaired_ends(group.block(), pair);
        if (group.lane() < 2) shared.ends[group.lane()] = group.lane() == 0 ? own.first : own.last;
      }
    } else if (group.warp() < 2) {
      constexpr int log_team = detail::log2_of(Group::width);
      const index end = gpu::warp_merge_path(group, log_team, pair, diagonal + group.warp() * count, before);
      if (group.lane() == 0) shared.ends[group.warp()] = end;
    }
    group.sync();
    return {shared.ends[0], shared.ends[1]};
  }

  // A repair bisects the tiles, and forces the cut in the middle of each part between those at its ends. A block
  // follows only the parts that hold its tile, and two neighbours agree on the cut that they share.

  template <class Pair>
  IMPEL_KERNEL_CODE cut<index> cut_of(index number, const Pair& pair) const {
    return number * tile < pair.a_count + pair.b_count ? cuts[number] : cut<index>{pair.a_count, pair.b_count};
  }

  static IMPEL_KERNEL_CODE cut<index> forced_between(const cut<index>& at, const cut<index>& low,
                                                     const cut<index>& high) {
    const index diagonal = at.a + at.b;
    const index a = detail::clamp(at.a, detail::max(low.a, diagonal - high.b), detail::min(high.a, diagonal - low.b));
    return {a, diagonal - a};
  }

  /// Whether a repair would move any cut on the way to this tile. Each lane looks at one level.
  template <class Group, class Pair>
  IMPEL_KERNEL_CODE bool has_crossing(const Group& group, const Pair& pair) const {
    bool crosses = false;
    for (int level = group.lane(); level < 32 && index{tile} << level < pair.a_count + pair.b_count;
         level += Group::width) {
      const index half = index{1} << level;
      const index first = group.block() & -(2 * half);
      const cut<index> middle = cut_of(first + half, pair);
      crosses |= forced_between(middle, cut_of(first, pair), cut_of(first + 2 * half, pair)).a != middle.a;
    }
    return group.ballot(crosses) != 0;
  }

  template <class Pair>
  IMPEL_KERNEL_CODE a_range repaired_ends(index number, const Pair& pair) const {
    cut<index> low{0, 0};
    cut<index> high{pair.a_count, pair.b_count};
    IMPEL_NO_UNROLL
    for (index half = index{1} << 31; half > 0; half /= 2) {
      const cut<index> middle = forced_between(cut_of((number & -(2 * half)) + half, pair), low, high);
      if ((number & half) != 0) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return {low.a, high.a};
  }
};

template <class A, class B, class Sink, class Origins, crossed_splits OnCrossing = crossed_splits::impossible>
struct two_ranges {
  using inputs = tile_inputs<A, B>;
  static constexpr crossed_splits on_crossed_splits = OnCrossing;

  sorted_pair<A, B> pair;
  merge_sinks<Sink, Origins> outputs;

  IMPEL_KERNEL_CODE const two_ranges& begin() const { return *this; }
  IMPEL_KERNEL_CODE const sorted_pair<A, B>& pair_at(index /*position*/) const { return pair; }
  template <class Group>
  IMPEL_KERNEL_CODE const merge_sinks<Sink, Origins>& sinks(const Group& /*group*/) const {
    return outputs;
  }
  template <class Group>
  IMPEL_KERNEL_CODE void prefetch(const Group& /*group*/, const inputs& /*piece*/) const {}
};

template <class Vendor, class A, class B, class Compare, class Sink, class Origins>
void merge(call<Vendor>& call, index a_count, const A& a, index b_count, const B& b, const Compare& before,
           const Sink& sink, const Origins& origins) {
  constexpr bool is_trusted = is_trusted_order_v<Compare, value_t<A>>;
  using job = two_ranges<A, B, Sink, Origins, is_trusted ? crossed_splits::impossible : crossed_splits::repaired>;
  constexpr int threads = 256;
  constexpr int items =
      job::inputs::is_staged ? odd_items(threads, job::inputs::staged_bytes, 28 << 10, 15) : 3;  // H100
  using kernel = merge_kernel<job, Compare, threads, items>;
  const index tiles = detail::divide_up<index>(a_count + b_count, kernel::tile);
  if (tiles == 0) return;
  cut<index>* cuts = nullptr;
  if (kernel::needs_cuts(call, tiles)) call.take_scratch([&](arena& memory) { cuts = memory.take<cut<index>>(tiles); });
  kernel::launch(call, job{{a, a_count, b, b_count, 0}, {sink, origins}}, before, tiles, cuts);
}

IMPEL_TUNED_NAMESPACE_END
