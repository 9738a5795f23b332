// merge, by merge path. The same kernels run the passes of merge_sort.
//
// They work on a job. Its `begin(group)` gives an object that has:
//   pair_at(position)          the sorted_pair that produces that position of the output
//   sinks(group)               where the keys and their origins go
//   prefetch(group, piece)     a chance to fetch what the origins will lead to
// and the job itself has:
//   is_checked, reject(group)  whether to report that cuts contradict each other, as those of a bad comparator may
#pragma once

#include "call.hpp"
#include "merge_tile.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Sink, class Origins>
struct merge_sinks {
  Sink keys;
  Origins origins;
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
    const index thread = group.block() * threads + group.rank();
    const index number = detail::smaller(thread >> log_team, tiles - 1);
    const auto pair = job.begin(group).pair_at(number * tile);
    const index diagonal = number * tile - pair.first;
    const index from_a = gpu::merge_path_together(group, log_team, pair, diagonal, before);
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
    const int log_team = detail::clamped(detail::log2_of(256 * call.multiprocessors() / tiles), 1, 4);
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
    typename inputs::template stage<tile> keys;
    std::uint16_t positions[tile];
    std::uint16_t starts[Job::is_checked ? threads : 1];
    index ends[2];
  };

  Job job;
  Compare before;
  const cut<index>* cuts;  // null: each block finds its own

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    const index first = group.block() * tile;
    const auto& work = job.begin(group);
    const auto pair = work.pair_at(first);
    const index diagonal = first - pair.first;
    const int count = gpu::tile_count(pair.a_count + pair.b_count, diagonal, tile);
    const auto [a_first, a_last] = find_ends(group, shared, pair, diagonal, count);
    const index b_first = diagonal - a_first;
    const index a_count = detail::clamped(a_last - a_first, detail::larger<index>(0, count - (pair.b_count - b_first)),
                                          detail::smaller<index>(count, pair.a_count - a_first));
    const inputs piece{pair, {a_first, b_first}, static_cast<int>(a_count), count};
    const auto sinks = work.sinks(group);
    work.prefetch(group, piece);
    piece.template load<threads, Items>(group, shared.keys);

    const int own_first = detail::smaller(group.rank() * Items, count);
    const int stop = merge_own(group, shared, piece, own_first, detail::smaller(Items, count - own_first));
    group.sync();
    if constexpr (Job::is_checked) {
      const bool is_followed = own_first + Items < count;
      if (a_count != a_last - a_first || (is_followed && stop != shared.starts[group.rank() + 1])) job.reject(group);
    }
    piece.template write<threads, Items>(group, shared.keys, shared.positions, count, sinks.keys, sinks.origins, first);
  }

  /// With few tiles, a search by each block costs less than a launch for all of them (H100).
  template <class Vendor>
  static bool needs_cuts(call<Vendor>& call, index tiles) {
    return tiles > index{4} * call.multiprocessors();
  }

  template <class Vendor>
  static void launch(call<Vendor>& call, const Job& job, const Compare& before, index tiles, cut<index>* cuts) {
    if (needs_cuts(call, tiles)) partition_kernel<Job, Compare, false>::launch(call, job, before, tiles, tile, cuts);
    call.launch(tiles, merge_kernel{job, before, needs_cuts(call, tiles) ? cuts : nullptr});
  }

 private:
  struct span {
    index first;
    index last;
  };

  /// The tile's piece of the first range.
  template <class Group, class Storage, class Pair>
  IMPEL_KERNEL_CODE span find_ends(const Group& group, Storage& shared, const Pair& pair, index diagonal,
                                   int count) const {
    if (cuts != nullptr) {
      const bool ends_pair = diagonal + count == pair.a_count + pair.b_count;
      return {cuts[group.block()].a, ends_pair ? pair.a_count : cuts[group.block() + 1].a};
    }
    if (group.warp() < 2) {
      constexpr int log_team = detail::log2_of(Group::width);
      const index end = gpu::merge_path_together(group, log_team, pair, diagonal + group.warp() * count, before);
      if (group.lane() == 0) shared.ends[group.warp()] = end;
    }
    group.sync();
    return {shared.ends[0], shared.ends[1]};
  }

  /// Notes the positions of this thread's outputs, and returns where it stopped in the first range.
  template <class Group, class Storage>
  IMPEL_KERNEL_CODE int merge_own(const Group& group, Storage& shared, const inputs& piece, int own_first,
                                  int outputs) const {
    const auto a = piece.a(shared.keys);
    const auto b = piece.b(shared.keys);
    const int b_count = piece.count - piece.a_count;
    int i = detail::merge_path(a, piece.a_count, b, b_count, own_first, before);
    if constexpr (Job::is_checked) shared.starts[group.rank()] = static_cast<std::uint16_t>(i);
    std::uint16_t* positions = shared.positions + own_first;
    if constexpr (inputs::is_staged) {
      const auto note = [&](int k, const auto& /*key*/, int position) {
        positions[k] = static_cast<std::uint16_t>(position);
      };
      return gpu::merge_serially<Items>(a, i, piece.a_count, piece.a_count + own_first - i, piece.count, outputs,
                                        before, note);
    } else {
      for (int k = 0; k < outputs; ++k) {
        const int j = own_first + k - i;
        const auto b_is_less = [&](auto&& left, auto&& right) { return before(right, left); };
        const bool from_b = j < b_count && (i == piece.a_count || b_is_less(a(i), b(j)));
        positions[k] = static_cast<std::uint16_t>(from_b ? piece.a_count + j : i++);
      }
      return i;
    }
  }
};

template <class A, class B, class Sink, class Origins>
struct two_ranges {
  using inputs = tile_inputs<A, B>;
  static constexpr bool is_checked = false;

  sorted_pair<A, B> pair;
  merge_sinks<Sink, Origins> outputs;

  template <class Group>
  IMPEL_KERNEL_CODE const two_ranges& begin(const Group& /*group*/) const {
    return *this;
  }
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
  using job = two_ranges<A, B, Sink, Origins>;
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

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
