// segmented_reduce. A warp folds what starts in its share of the path (base/offsets.hpp): short segments a lane to
// each, and the pieces of the others together. Whoever finishes a segment's last piece folds their totals.
//
// In a short call, each segment of about the mean length gets a crew of warps in one block instead. A crew needs no
// search, and joins its totals across a barrier, not through two fences and an atomic.
#pragma once

#include "../../runtime/call.hpp"
#include "../../team/reduce.hpp"
#include "schedule.hpp"
#include "search.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <int Threads, class Source, class Offsets, class T, class Op, class Sink>
struct segment_reduce_kernel {
  using segment = folded_segment<T>;
  static constexpr int threads = Threads;
  static constexpr int resident_blocks = sizeof(T) <= 8 ? segment_shares::resident_threads / 256 : 1;
  static constexpr int checked_offsets = 4 * threads;  // by one block
  /// Segments that overlap mix up their totals, which a user's operator must never see. So its fold is a later launch.
  static constexpr bool checks_first = !std::is_base_of_v<known::commutative, Op>;
  template <int Width>
  using storage = team_storage;

  Source source;
  Offsets offsets;
  T init;
  Op op;
  Sink sink;
  segment_shares shares;
  index checkers;  // the first blocks, which only look for wrong offsets
  slot<T>* totals;
  std::uint64_t* arrivals;
  std::uint32_t* alarm;  // for the host
  std::uint64_t* veto;   // for a later launch

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, team_storage& shared) const {
    const team_member<Group> warp(group, group.lane(), Group::width, &shared);
    const index block = group.block() - checkers;
    if (block < 0) return check_offsets(group);
    if (checks_first && *veto != 0) return;
    if (block < shares.crew_blocks) return fold_as_crew(warp, block);
    const index start = ((block - shares.crew_blocks) * threads + group.warp() * Group::width) * shares.lane_share;
    if (start < offsets.path_length()) fold_share(warp, {start, start + Group::width * shares.lane_share});
  }

 private:
  IMPEL_KERNEL_CODE segment segment_at(index s) const {
    return {s, s < offsets.count ? offsets.bounds(s) : cut<index>{}};
  }
  IMPEL_KERNEL_CODE bool has_crew(const segment& own) const {
    return !own.is_short() && own.pieces() <= shares.most_crewed_pieces;
  }

  template <class Group>
  IMPEL_KERNEL_CODE void check_offsets(const Group& group) const {
    bool is_wrong = false;
    IMPEL_UNROLL
    for (int k = 0; k < checked_offsets; k += threads) {
      is_wrong |= offsets.is_wrong(detail::min(group.block() * checked_offsets + k + group.rank(), offsets.count));
    }
    if (!is_wrong) return;
    *alarm = 1;
    if (checks_first) group.store(veto, std::uint64_t{1});
  }

  template <class Group>
  IMPEL_KERNEL_CODE void fold_as_crew(const team_member<Group>& warp, index block) const {
    const Group& group = warp.group();
    const int log_warps = detail::max(shares.log_crew - detail::log2_of(Group::width), 0);
    const int member = group.warp() & ((1 << log_warps) - 1);
    const index first = (block * threads + group.warp() * Group::width) >> shares.log_crew;
    // A warp that is wider than a crew stands for several.
    IMPEL_NO_UNROLL
    for (index s = first; s < first + detail::max(Group::width >> shares.log_crew, 1); ++s) {
      const segment own = segment_at(s);
      const index pieces = has_crew(own) ? own.pieces() : 0;
      fold_pieces(warp, own, pieces * member >> log_warps, pieces * (member + 1) >> log_warps);
      group.sync();
      if (pieces > 1 && member == 0) fold_few_totals(group, own);
    }
  }

  template <class Group>
  IMPEL_KERNEL_CODE void fold_share(const team_member<Group>& warp, cut<index> places) const {
    const Group& group = warp.group();
    const index first = gpu::first_segment_from(group, offsets, places.a);
    const auto pieces_here = [&](const segment& any) {
      return cut<index>{any.pieces_before(places.a), any.pieces_before(places.b)};
    };
    // The segment before the first may reach into this share.
    for (index base = detail::max<index>(first - 1, 0);; base += Group::width) {
      const auto for_each_where = [&](bool vote, const auto& f) {
        for (auto lanes = group.ballot(vote); lanes != 0; lanes &= lanes - 1) {
          f(segment_at(base + Group::highest_bit(static_cast<decltype(lanes)>(lanes & ~(lanes - 1)))));
        }
      };
      const segment own = segment_at(base + group.lane());
      const bool is_here = own.number < offsets.count && own.bounds.a + own.number < places.b;
      if (is_here && own.number >= first && own.is_short()) fold_alone(own);
      const index done = is_here && !own.is_short() && !has_crew(own) ? pieces_here(own).b - pieces_here(own).a : 0;
      for_each_where(done > 0,
                     [&](const segment& any) { fold_pieces(warp, any, pieces_here(any).a, pieces_here(any).b); });

      group.sync_warp();
      const bool is_last =
          done > 0 && own.pieces() > 1 &&
          (done == own.pieces() || gpu::is_last_arrival(group, arrivals + own.berth(), own.pieces(), done));
      for_each_where(is_last, [&](const segment& any) {
        group.sync_warp();
        fold_totals(warp, any);
      });
      if (group.ballot(!is_here) != 0) return;
    }
  }

  IMPEL_KERNEL_CODE void fold_alone(const segment& own) const {
    constexpr int batch = sizeof(T) <= 8 ? 8 : 1;  // loads in flight
    const auto length = static_cast<int>(own.length());
    T total = init;
    IMPEL_NO_UNROLL
    for (int first = 0; first < length; first += batch) {
      slot<T> items[batch];
      gpu::zero_fill(items);
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) {
        if (first + k < length) items[k].put(source(own.bounds.a + first + k));
      }
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) {
        if (first + k < length) total = op(total, items[k].value);
      }
    }
    sink(own.number, total);
  }

  template <class Group>
  IMPEL_KERNEL_CODE void fold_pieces(const team_member<Group>& warp, const segment& whole, index first,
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
        totals[2 * whole.berth() + k].put(total);
      }
    }
  }

  /// Fewer than a warp has lanes.
  template <class Group>
  IMPEL_KERNEL_CODE void fold_few_totals(const Group& group, const segment& whole) const {
    const auto count = static_cast<int>(whole.pieces());
    slot<T> node;
    gpu::zero_fill(node);
    if (group.lane() < count) node.put(totals[2 * whole.berth() + group.lane()].value);
    gpu::warp_upsweep<Group::width / 2>(group, node, count, op);
    maybe<T> sum(init);
    gpu::warp_downsweep<Group::width>(group, node, group.lane() == 0 ? count : 0, op, sum);
    if (group.lane() == 0) sink(whole.number, *sum);
  }

  template <class Group>
  IMPEL_KERNEL_CODE void fold_totals(const team_member<Group>& warp, const segment& whole) const {
    if (whole.pieces() < Group::width) return fold_few_totals(warp.group(), whole);
    const span<T> own_totals{__builtin_addressof(totals[2 * whole.berth()].value)};
    T sum = gpu::team_reduce(warp, whole.pieces(), own_totals, maybe<T>(init), op);
    if (warp.lane() == 0) sink(whole.number, sum);
  }
};

/// A blocking call returns false if an offset is wrong. A queued one has its stream's next wait throw.
template <class Vendor, class Source, class Offsets, class T, class Op, class Sink>
bool reduce_segments(const call_options<Vendor>& options, const Source& source, const Offsets& offsets, const T& init,
                     const Op& op, const Sink& sink) {
  using kernel = segment_reduce_kernel<Vendor::divergent_block_threads, Source, Offsets, T, Op, Sink>;
  call<Vendor> call(options);
  const segment_shares shares(offsets, folded_segment<T>::piece_length, kernel::threads, call.multiprocessors());
  const index checkers = detail::divide_up<index>(offsets.count + 1, kernel::checked_offsets);
  const index berths = folded_segment<T>::berths(offsets.n);
  kernel folder{source, offsets, init, op, sink, shares, checkers, {}, {}, {}, {}};
  call.take_scratch([&](arena& memory) { folder.totals = memory.take<slot<T>>(2 * berths); });
  folder.arrivals = call.take_grid_state(berths + 1).counters;
  folder.veto = folder.arrivals + berths;
  folder.alarm = call.blocks() ? &call.pinned_flag() : &call.errors()->wrong_offsets;
  if (kernel::checks_first) {
    call.launch(checkers, folder);
    folder.checkers = 0;
  }
  call.launch(folder.checkers + shares.crew_blocks + shares.path_blocks, folder);
  call.finish();
  if (!call.blocks() || *folder.alarm == 0) return true;
  call.invalidate_grid_state();
  return false;
}

IMPEL_TUNED_NAMESPACE_END
