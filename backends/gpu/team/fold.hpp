// A team's reduce and scan, tile by tile in the order of base/tree_order.hpp: the team's size does not show in the
// bits.
#pragma once

#include "../../base/tree_order.hpp"
#include "member.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// The Fenwick trees of one tile: over each warp's lanes, and over the warps.
template <class T, class Member, class Op>
class team_tile {
  static constexpr int width = Member::width;

 public:
  /// Consecutive elements for each worker.
  static constexpr int run = sizeof(T) <= 16 ? 4 : 1;

  /// `count` elements from `first`.
  template <class Source>
  IMPEL_KERNEL_CODE team_tile(const Member& member, const Source& source, index first, int count, const Op& op)
      : member_(member), op_(op), full_(count / run), own_(detail::clamped(count - member.rank() * run, 0, run)) {
    gpu::blank(items_);
    gpu::blank(lane_node_);
    IMPEL_UNROLL
    for (int k = 0; k < run; ++k) {
      if (k < own_) items_[k].put(source(first + member.rank() * run + k));
    }
    if (own_ == run) lane_node_.put(detail::tree_node<run, T>(*this, 0, op));
    gpu::build_nodes<width>(member, lane_node_, full_ - member.warp() * width, op);
    member.collect(lane_node_, width - 1, warp_node_);
    if (!member.is_warp()) gpu::build_nodes<width>(member, warp_node_, full_ / width, op);
  }

  IMPEL_KERNEL_CODE const T& operator()(int k) const { return items_[k].value; }
  IMPEL_KERNEL_CODE int own_count() const { return own_; }
  /// The rank of the first worker whose run is not whole.
  IMPEL_KERNEL_CODE int ragged_rank() const { return full_; }

  /// For a full tile.
  IMPEL_KERNEL_CODE T total() const {
    slot<T> last;
    gpu::shuffle(member_, warp_node_, member_.workers() / width - 1, last);
    return last.value;
  }

  /// The prefix of this member's run, if its rank is at most ragged_rank(), given that of the tile.
  IMPEL_KERNEL_CODE maybe<T> own_prefix(maybe<T> prefix) const {
    const bool has_prefix = member_.rank() <= full_;
    if (!member_.is_warp()) gpu::fold_nodes<width>(member_, warp_node_, has_prefix ? member_.warp() : 0, op_, prefix);
    gpu::fold_nodes<width>(member_, lane_node_, has_prefix ? member_.lane() : 0, op_, prefix);
    return prefix;
  }

  /// Extends a prefix by a run that is not whole.
  IMPEL_KERNEL_CODE void append_ragged(maybe<T>& prefix) const {
    if constexpr (run == 4) {
      if (own_ >= 2) prefix.append(op_, detail::tree_node<2, T>(*this, 0, op_));
      if (own_ == 1) prefix.append(op_, items_[0].value);
      if (own_ == 3) prefix.append(op_, items_[2].value);
    }
  }

 private:
  const Member& member_;
  const Op& op_;
  int full_;
  int own_;
  slot<T> items_[run];
  slot<T> lane_node_;
  slot<T> warp_node_;
};

/// Enough for 2^40 elements in the smallest tiles. The stack is each member's own.
template <class T>
using tile_stack = tree_stack<T, 36>;

template <class Member, class Source, class T, class Op>
IMPEL_KERNEL_CODE T team_reduce(const Member& member, index n, const Source& source, const maybe<T>& init,
                                const Op& op) {
  using tile = team_tile<T, Member, Op>;
  const int size = member.workers() * tile::run;
  tile_stack<T> earlier;
  index first = 0;
  IMPEL_NO_UNROLL
  for (; n - first >= size; first += size) earlier.push(op, tile(member, source, first, size, op).total());
  if (first == n) return *earlier.after(init, op);

  const tile last(member, source, first, static_cast<int>(n - first), op);
  maybe<T> prefix = last.own_prefix(earlier.after(init, op));
  slot<T> result;
  gpu::blank(result);
  if (member.rank() == last.ragged_rank()) {
    last.append_ragged(prefix);
    result.put(*prefix);
  }
  return member.broadcast(result, last.ragged_rank());
}

template <class Member, class Source, class T, class Op, class Finish, class Sink>
IMPEL_KERNEL_CODE void team_scan(const Member& member, index n, const Source& source, const maybe<T>& init,
                                 const Op& op, const Finish& finish, const Sink& sink) {
  using tile = team_tile<T, Member, Op>;
  const int size = member.workers() * tile::run;
  tile_stack<T> earlier;
  IMPEL_NO_UNROLL
  for (index first = 0; first < n; first += size) {
    const tile items(member, source, first, static_cast<int>(detail::smaller<index>(size, n - first)), op);
    const shifted<Sink> own{sink, first + member.rank() * tile::run};
    detail::tree_scan_ragged<tile::run>(items, 0, items.own_count(), items.own_prefix(earlier.after(init, op)), op,
                                        finish, own);
    if (first + size < n) earlier.push(op, items.total());
  }
}

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
