/// segmented_reduce([policy,] first, last, offsets_first, offsets_last, result[, init[, op]]) writes, for each segment
/// [offsets[s], offsets[s + 1]), the fold of `init` and its elements. The operator need not commute. Every backend
/// gives the same bits, which depend on where the segment lies.
///
/// Offsets that descend or leave the range are std::invalid_argument, and the output is then unspecified. Queued work
/// stays in bounds but cannot report them.
#pragma once

#include "detail/offsets.hpp"
#include "detail/workspace.hpp"
#include "team.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Segments and elements together are cut into equal shares, as in a merge path: segment s is at offsets(s) + s, and
/// its elements follow. A warp folds the segments that start in its share, a lane to each short one. Only a segment
/// longer than a share is split, and a second pass folds its pieces.
template <class T, class Source, class Offsets, class Op, class Sink>
struct segment_folder {
  static constexpr index share = 2048;
  static constexpr index longest_for_one_lane = 32;

  using room = room_for_t<memory<T>>;

  Source source;
  Offsets offsets;
  T init;
  Op op;
  Sink sink;
  room pieces;           // two for each share
  index* long_segments;  // the one that starts in each share, or -1
  offset_alarm alarm;

  IMPEL_INLINE index share_count() const { return detail::divide_up(offsets.n + offsets.count + 1, share); }

  struct first_pass {
    segment_folder folder;
    IMPEL_INLINE void operator()(const team& warp, index t) const { folder.fold_share(warp, t); }
  };
  struct second_pass {
    segment_folder folder;
    IMPEL_INLINE void operator()(const team& warp, index t) const { folder.fold_pieces(warp, t); }
  };

 private:
  /// The places of share t's pieces: of the long segment that reaches into it, and of the one that starts there.
  IMPEL_INLINE index continued(index t) const { return t; }
  IMPEL_INLINE index begun(index t) const { return share_count() + t; }

  /// The elements of segment s that lie in share t.
  IMPEL_INLINE cut<index> part_in(index t, index s, const cut<index>& whole) const {
    const index first = detail::clamped(t * share - s, whole.a, whole.b);
    return {first, detail::clamped((t + 1) * share - s, first, whole.b)};
  }

  /// The first segment that starts in share t or later.
  IMPEL_INLINE index first_segment(const team& warp, index t) const {
    index low = detail::clamped<index>(t * share - offsets.n, 0, offsets.count);
    index high = detail::clamped(t * share, low, offsets.count);
    while (low < high) {
      const index step = detail::divide_up<index>(high - low, warp.size() + 1);
      const index probe = low + (warp.rank() + 1) * step - 1;
      const index earlier = detail::count_votes(warp, probe < high && offsets(probe) + probe < t * share);
      if (earlier < warp.size()) high = detail::smaller(high, low + (earlier + 1) * step - 1);
      low += earlier * step;
    }
    return low;
  }

  IMPEL_INLINE void fold_share(const team& warp, index t) const {
    const index checked = detail::divide_up(offsets.count + 1, share_count());
    for (index s = t * checked + warp.rank(); s < detail::smaller((t + 1) * checked, offsets.count + 1);
         s += warp.size()) {
      alarm.check(offsets, s);
    }
    if (warp.rank() == 0) long_segments[t] = -1;

    // The segment before the first may reach into this share.
    const index first = first_segment(warp, t);
    bool has_more = true;
    for (index base = detail::larger<index>(first - 1, 0); has_more; base += warp.size()) {
      const index s = base + warp.rank();
      const cut<index> own = s < offsets.count ? offsets.bounds(s) : cut<index>{};
      const bool is_here = s < offsets.count && (s < first || own.a + s < (t + 1) * share);
      const index length = own.b - own.a;
      if (is_here && s >= first && length <= longest_for_one_lane) {
        sink(s, seq::backend{}.reduce(length, shifted<Source>{source, own.a}, maybe<T>(init), op, to_caller{}));
      }
      const bool needs_warp = is_here && length > (s >= first ? longest_for_one_lane : share);
      detail::for_each_voter(warp, needs_warp,
                             [&](int rank) { fold_together(warp, t, base + rank, base + rank >= first); });
      has_more = detail::count_votes(warp, is_here) == warp.size();
    }
  }

  IMPEL_INLINE void fold_together(const team& warp, index t, index s, bool starts_here) const {
    const cut<index> whole = offsets.bounds(s);
    const bool is_long = whole.b - whole.a > share;
    const cut<index> part = is_long ? part_in(t, s, whole) : whole;
    if (part.a == part.b && !starts_here) return;
    const T total = warp.make_backend().reduce(part.b - part.a, shifted<Source>{source, part.a},
                                               starts_here ? maybe<T>(init) : maybe<T>(), op, to_caller{});
    if (warp.rank() != 0) return;
    if (!is_long) return sink(s, total);
    pieces(starts_here ? begun(t) : continued(t), total);
    if (starts_here) long_segments[t] = s;
  }

  IMPEL_INLINE void fold_pieces(const team& warp, index t) const {
    const index s = long_segments[t];
    if (s < 0) return;
    const index later_shares = detail::larger<index>((offsets.bounds(s).b - 1 + s) / share - t, 0);
    const T total = warp.make_backend().reduce(later_shares, shifted<room>{pieces, continued(t + 1)},
                                               maybe<T>(pieces(begun(t))), op, to_caller{});
    if (warp.rank() == 0) sink(s, total);
  }
};

namespace generic {

template <class Policy, class Input, class Offsets, class Output, class T = iterator_value_t<Input>, class Op = plus<T>>
Output segmented_reduce(execution_policy<Policy>& policy, Input first, Input last, Offsets offsets_first,
                        Offsets offsets_last, Output result, T init = T(), Op op = {}) {
  const auto backend = detail::backend_for(policy);
  using backend_type = decltype(backend);
  auto offsets = detail::lower_offsets(backend, last - first, offsets_first, offsets_last);
  auto fold = detail::lower_operator<T>(backend, op);
  using folder_type = segment_folder<T, lowered_t<backend_type, Input>, decltype(offsets), decltype(fold),
                                     lowered_t<backend_type, Output>>;
  folder_type folder{detail::lower(backend, first), offsets, init, fold, detail::lower(backend, result), {}, {}, {}};
  if constexpr (is_checking_v<backend_type>) {
    backend.check_ranges(offsets.n, folder.source, offsets.count, folder.sink);
  }

  const index shares = folder.share_count();
  const workspace space(backend, [&](arena& scratch) {
    folder.pieces = detail::take_room_for(scratch, memory<T>{}, 2 * shares);
    folder.long_segments = scratch.take<index>(shares);
  });
  detail::occupy(backend, 2 * shares, folder.pieces, [&] {
    detail::watching_offsets(backend, "segmented_reduce", offsets, [&](offset_alarm alarm) {
      folder.alarm = alarm;
      const bool may_split = offsets.n > folder_type::share;
      detail::run_teams<false>(may_split ? space.without_waiting() : backend, shares,
                               typename folder_type::first_pass{folder});
      if (may_split) detail::run_teams<false>(backend, shares, typename folder_type::second_pass{folder});
    });
  });
  return result + offsets.count;
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_HOST_RANGE_ALGORITHM(segmented_reduce)
IMPEL_NAMESPACE_END
