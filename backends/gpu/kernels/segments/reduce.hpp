// segmented_reduce reduces each segment of a range, where an array of offsets gives the segments.
//
// The load is balanced by merge path, as in Merrill and Garland, "Merge-based parallel sparse matrix-vector
// multiplication" (2016): each warp gets an equal part of the path of segments and elements (base/offsets.hpp), and
// reduces what starts in it. A short segment takes one lane. A longer one is divided into pieces of a fixed length,
// each reduced by a whole warp, and the warp that finishes the last piece combines their totals.
//
// In a short call, each segment of about the mean length gets dedicated warps in one block instead. Those need no
// search, and combine their totals after a barrier rather than through an atomic counter.
#pragma once

#include "../../block/last_block.hpp"
#include "../../runtime/results.hpp"
#include "../../team/reduce.hpp"
#include "schedule.hpp"
#include "search.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <int Threads, class Source, class Offsets, class T, class Op, class Sink>
struct segmented_reduce_kernel {
  using table = tuning::segmented_reduce;
  using segment = reduced_segment<T>;
  static constexpr int threads = Threads;
  static constexpr int resident_blocks = table::resident_blocks(sizeof(T));
  static constexpr int offsets_per_block = table::checked_offsets_per_thread * threads;
  static constexpr int serial_loads = table::serial_loads(sizeof(T));
  /// Wrong offsets can make segments overlap, and mix up their totals. A user's operator must never see such values, so
  /// then the offsets are checked in a launch of their own.
  static constexpr bool checks_first = !std::is_base_of_v<known::commutative, Op>;
  template <int Width>
  using storage = team_storage;

  Source source;
  Offsets offsets;
  T init;
  Op op;
  Sink sink;
  segment_schedule schedule;
  index checking_blocks;  // The first blocks of the grid only check the offsets.
  slot<T>* totals;
  std::uint64_t* arrivals;
  std::uint32_t* error_flag;  // Tells the host that an offset is wrong.
  std::uint64_t* skip;        // Tells the next launch the same.

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, team_storage& shared) const {
    // A block has one of three jobs, by its number: it checks offsets, holds dedicated warps, or walks the path.
    const team_member<Group> warp(group, group.lane(), Group::width, &shared);
    const index block = group.block() - checking_blocks;
    if (block < 0) return check_offsets(group);
    if (checks_first && *skip != 0) return;
    if (block < schedule.dedicated_blocks) return reduce_dedicated(warp, block);
    const index start =
        ((block - schedule.dedicated_blocks) * threads + group.warp() * Group::width) * schedule.steps_per_lane;
    if (start < offsets.path_length()) reduce_path(warp, {start, start + Group::width * schedule.steps_per_lane});
  }

 private:
  IMPEL_KERNEL_CODE segment segment_at(index s) const {
    return {s, s < offsets.count ? offsets.bounds(s) : position_pair<index>{}};
  }
  IMPEL_KERNEL_CODE bool has_dedicated_warps(const segment& own) const {
    return !own.is_short() && own.pieces() <= schedule.most_dedicated_pieces;
  }

  template <class Group>
  IMPEL_KERNEL_CODE void check_offsets(const Group& group) const {
    bool is_wrong = false;
    IMPEL_UNROLL
    for (int k = 0; k < offsets_per_block; k += threads) {
      is_wrong |= offsets.is_wrong(detail::min(group.block() * offsets_per_block + k + group.rank(), offsets.count));
    }
    if (!is_wrong) return;
    *error_flag = 1;
    if (checks_first) group.store(skip, std::uint64_t{1});
  }

  template <class Group>
  IMPEL_KERNEL_CODE void reduce_dedicated(const team_member<Group>& warp, index block) const {
    const Group& group = warp.group();
    const int log_warps = detail::max(schedule.log_segment_threads - detail::log2_of(Group::width), 0);
    const int member = group.warp() & ((1 << log_warps) - 1);
    const index first = (block * threads + group.warp() * Group::width) >> schedule.log_segment_threads;
    // A warp that is wider than one segment's threads takes several segments in turn.
    IMPEL_NO_UNROLL
    for (index s = first; s < first + detail::max(Group::width >> schedule.log_segment_threads, 1); ++s) {
      const segment own = segment_at(s);
      const index pieces = has_dedicated_warps(own) ? own.pieces() : 0;
      reduce_pieces(warp, own, pieces * member >> log_warps, pieces * (member + 1) >> log_warps);
      group.sync();
      if (pieces > 1 && member == 0) combine_few_totals(group, own);
    }
  }

  template <class Group>
  IMPEL_KERNEL_CODE void reduce_path(const team_member<Group>& warp, position_pair<index> part) const {
    const Group& group = warp.group();
    const index first = gpu::first_segment_from(group, offsets, part.a);
    const auto pieces_here = [&](const segment& any) {
      return position_pair<index>{any.pieces_before(part.a), any.pieces_before(part.b)};
    };
    // Take one segment for each lane at a time. The segment before the first may have pieces in this part of the path.
    for (index base = detail::max<index>(first - 1, 0);; base += Group::width) {
      const auto for_each_where = [&](bool vote, const auto& f) {
        for (auto lanes = group.ballot(vote); lanes != 0; lanes &= lanes - 1) {
          f(segment_at(base + Group::highest_bit(static_cast<decltype(lanes)>(lanes & ~(lanes - 1)))));
        }
      };

      // Reduce the short segments, and this warp's pieces of the long ones.
      const segment own = segment_at(base + group.lane());
      const bool is_here = own.number < offsets.count && own.bounds.a + own.number < part.b;
      if (is_here && own.number >= first && own.is_short()) reduce_serially(own);
      const index done =
          is_here && !own.is_short() && !has_dedicated_warps(own) ? pieces_here(own).b - pieces_here(own).a : 0;
      for_each_where(done > 0,
                     [&](const segment& any) { reduce_pieces(warp, any, pieces_here(any).a, pieces_here(any).b); });

      // Combine the totals of each segment whose last piece this warp has finished.
      group.sync_warp();
      const bool is_last = done > 0 && own.pieces() > 1 &&
                           (done == own.pieces() ||
                            gpu::is_last_arrival(group, arrivals + own.long_segment_number(), own.pieces(), done));
      for_each_where(is_last, [&](const segment& any) {
        group.sync_warp();
        combine_totals(warp, any);
      });
      if (group.ballot(!is_here) != 0) return;
    }
  }

  /// One lane reduces a short segment from left to right.
  IMPEL_KERNEL_CODE void reduce_serially(const segment& own) const {
    const auto length = static_cast<int>(own.length());
    T total = init;
    IMPEL_NO_UNROLL
    for (int first = 0; first < length; first += serial_loads) {
      slot<T> items[serial_loads];
      gpu::zero_fill(items);
      IMPEL_UNROLL
      for (int k = 0; k < serial_loads; ++k) {
        if (first + k < length) items[k].put(source(own.bounds.a + first + k));
      }
      IMPEL_UNROLL
      for (int k = 0; k < serial_loads; ++k) {
        if (first + k < length) total = op(total, items[k].value);
      }
    }
    sink(own.number, total);
  }

  template <class Group>
  IMPEL_KERNEL_CODE void reduce_pieces(const team_member<Group>& warp, const segment& whole, index first,
                                       index last) const {
    IMPEL_NO_UNROLL
    for (index k = first; k < last; ++k) {
      T total =
          gpu::team_reduce(warp, whole.piece_size(k), shifted<Source>{source, whole.piece_start(k)}, maybe<T>(), op);
      if (warp.lane() != 0) continue;
      if (whole.pieces() == 1) {
        T start = init;
        sink(whole.number, op(start, total));
      } else {
        totals[2 * whole.long_segment_number() + k].put(total);
      }
    }
  }

  /// Combines the totals of a segment that has fewer pieces than a warp has lanes.
  template <class Group>
  IMPEL_KERNEL_CODE void combine_few_totals(const Group& group, const segment& whole) const {
    const auto count = static_cast<int>(whole.pieces());
    slot<T> node;
    gpu::zero_fill(node);
    if (group.lane() < count) node.put(totals[2 * whole.long_segment_number() + group.lane()].value);
    gpu::warp_upsweep<Group::width / 2>(group, node, count, op);
    maybe<T> sum(init);
    gpu::warp_downsweep<Group::width>(group, node, group.lane() == 0 ? count : 0, op, sum);
    if (group.lane() == 0) sink(whole.number, *sum);
  }

  template <class Group>
  IMPEL_KERNEL_CODE void combine_totals(const team_member<Group>& warp, const segment& whole) const {
    if (whole.pieces() < Group::width) return combine_few_totals(warp.group(), whole);
    const span<T> own_totals{__builtin_addressof(totals[2 * whole.long_segment_number()].value)};
    T sum = gpu::team_reduce(warp, whole.pieces(), own_totals, maybe<T>(init), op);
    if (warp.lane() == 0) sink(whole.number, sum);
  }
};

/// If an offset is wrong, a blocking call returns false. For a queued call, the next wait for its stream throws.
template <class Vendor, class Source, class Offsets, class T, class Op, class Sink>
bool segmented_reduce(const call_options<Vendor>& options, const Source& source, const Offsets& offsets, const T& init,
                      const Op& op, const Sink& sink) {
  using kernel = segmented_reduce_kernel<Vendor::divergent_block_threads, Source, Offsets, T, Op, Sink>;
  call<Vendor> call(options);
  const segment_schedule schedule(offsets, reduced_segment<T>::piece_length, kernel::threads, call.multiprocessors());
  const index checking_blocks = detail::divide_up<index>(offsets.count + 1, kernel::offsets_per_block);
  const index counters = reduced_segment<T>::most_long_segments(offsets.n);
  kernel reduction{source, offsets, init, op, sink, schedule, checking_blocks, {}, {}, {}, {}};
  call.take_scratch([&](arena& memory) { reduction.totals = memory.take<slot<T>>(2 * counters); });
  reduction.arrivals = call.take_grid_state(counters + 1).counters;
  reduction.skip = reduction.arrivals + counters;
  reduction.error_flag = call.is_blocking() ? &gpu::pinned_flag(call) : &call.errors()->wrong_offsets;
  if (kernel::checks_first) {
    call.launch(checking_blocks, reduction);
    reduction.checking_blocks = 0;
  }
  call.launch(reduction.checking_blocks + schedule.dedicated_blocks + schedule.path_blocks, reduction);
  call.finish();
  if (!call.is_blocking() || *reduction.error_flag == 0) return true;
  call.invalidate_grid_state();
  return false;
}

IMPEL_TUNED_NAMESPACE_END
