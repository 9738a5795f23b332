// A team's reduce and scan, tile by tile in the order of base/tree_order.hpp: the team's size does not show in the
// bits.
#pragma once

#include "../../base/known_operators.hpp"
#include "../../base/tree_order.hpp"
#include "../block/arrays.hpp"
#include "../block/tile_reduction.hpp"
#include "member.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// The Fenwick trees of one tile: over each warp's lanes, and over the warps. Each worker has Run elements in a row.
template <class T, int Run, class Member, class Op>
class team_tile {
  static constexpr int width = Member::width;

 public:
  /// `count` elements from `first`.
  template <class Source>
  IMPEL_KERNEL_CODE team_tile(const Member& member, const Source& source, index first, int count, const Op& op)
      : member_(member), op_(op), full_(count / Run), own_(detail::clamp(count - member.rank() * Run, 0, Run)) {
    gpu::zero_fill(items_);
    gpu::zero_fill(lane_node_);
    IMPEL_UNROLL
    for (int k = 0; k < Run; ++k) {
      if (k < own_) items_[k].put(source(first + member.rank() * Run + k));
    }
    if (own_ == Run) lane_node_.put(detail::tree_node<Run, T>(*this, 0, op));
    gpu::warp_upsweep<width>(member, lane_node_, full_ - member.warp() * width, op);
    member.collect(lane_node_, width - 1, warp_node_);
    if (!member.is_warp()) gpu::warp_upsweep<width>(member, warp_node_, full_ / width, op);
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
    if (!member_.is_warp())
      gpu::warp_downsweep<width>(member_, warp_node_, has_prefix ? member_.warp() : 0, op_, prefix);
    gpu::warp_downsweep<width>(member_, lane_node_, has_prefix ? member_.lane() : 0, op_, prefix);
    return prefix;
  }

  /// Extends a prefix by a run that is not whole: by a node for each set bit of its length.
  template <int Size = Run / 2>
  IMPEL_KERNEL_CODE void append_ragged(maybe<T>& prefix) const {
    if constexpr (Size > 0) {
      IMPEL_UNROLL
      for (int first = 0; first < Run; first += 2 * Size) {
        if ((own_ & -Size) == first + Size) prefix.append(op_, detail::tree_node<Size, T>(*this, first, op_));
      }
      append_ragged<Size / 2>(prefix);
    }
  }

 private:
  const Member& member_;
  const Op& op_;
  int full_;
  int own_;
  slot<T> items_[Run];
  slot<T> lane_node_;
  slot<T> warp_node_;
};

/// A tree_stack of up to 2^32 tiles that every warp keeps in its registers, one level to a lane.
template <class T, class Member>
class tile_stack {
  static constexpr int rows = detail::divide_up(32, Member::width);

 public:
  IMPEL_KERNEL_CODE explicit tile_stack(const Member& member) : member_(member) { gpu::zero_fill(nodes_); }

  template <class Op>
  IMPEL_KERNEL_CODE void push(const Op& op, T node) {
    int level = 0;
    IMPEL_NO_UNROLL
    for (; (count_ >> level & 1) != 0; ++level) {
      T left = node_at(level);
      node = op(left, node);
    }
    IMPEL_UNROLL
    for (int row = 0; row < rows; ++row) {
      if (level == row * Member::width + member_.lane()) nodes_[row].put(node);
    }
    ++count_;
  }

  template <class Op>
  IMPEL_KERNEL_CODE maybe<T> after(maybe<T> prefix, const Op& op) const {
    IMPEL_NO_UNROLL
    for (std::uint32_t levels = count_; levels != 0;) {
      const int level = Member::group_type::highest_bit(levels);
      T node = node_at(level);
      prefix.append(op, node);
      levels ^= std::uint32_t{1} << level;
    }
    return prefix;
  }

 private:
  IMPEL_KERNEL_CODE T node_at(int level) const {
    slot<T> node;
    gpu::shuffle(member_, level < Member::width ? nodes_[0] : nodes_[rows - 1], level, node);
    return node.value;
  }

  const Member& member_;
  slot<T> nodes_[rows];
  std::uint32_t count_ = 0;
};

template <class T>
inline constexpr int team_run_v = sizeof(T) <= 16 ? 4 : 1;

/// The node of a full tile, of which each worker has Rows runs.
template <class T, int Rows, class Member, class Source, class Op>
IMPEL_KERNEL_CODE T team_node(const Member& member, const Source& source, index first, const Op& op) {
  constexpr int run = team_run_v<T>;
  using by_warp = warp_reduction<T, Rows, run, Member::width>;
  const join_all<Op> join{op};
  slot<T> nodes[Rows];
  gpu::zero_fill(nodes);
  if (member.rank() < member.workers()) {
    if (run > 1 && arrays_of<Source>::bytes > 0 && gpu::has_aligned_runs<run>(source)) {
      by_warp::load(member, [&](int p) { return detail::aligned_from<run>(source, first + p); }, join, nodes);
    } else {
      by_warp::load(member, [&](int p) { return shifted<Source>{source, first + p}; }, join, nodes);
    }
    by_warp::combine(member, join, nodes);
  }
  slot<T> node;
  member.collect(nodes[0], 0, node);
  if (member.is_warp()) return node.value;
  const int warps = member.workers() / Member::width;
  gpu::warp_upsweep<Member::width>(member, node, warps, op);
  gpu::shuffle(member, node, warps - 1, nodes[0]);
  return nodes[0].value;
}

template <class Member, class Source, class T, class Op>
IMPEL_KERNEL_CODE T team_reduce_in_order(const Member& member, index n, const Source& source, const maybe<T>& init,
                                         const Op& op) {
  constexpr int rows = sizeof(T) <= 4 ? 4 : sizeof(T) <= 8 ? 2 : 1;  // 64 bytes a worker in flight (H100)
  const int size = member.workers() * rows * team_run_v<T>;
  tile_stack<T, Member> earlier(member);
  index first = 0;
  IMPEL_NO_UNROLL
  for (; n - first >= size; first += size) earlier.push(op, gpu::team_node<T, rows>(member, source, first, op));
  if (first == n) return *earlier.after(init, op);

  const team_tile<T, rows * team_run_v<T>, Member, Op> last(member, source, first, static_cast<int>(n - first), op);
  maybe<T> prefix = last.own_prefix(earlier.after(init, op));
  slot<T> result;
  gpu::zero_fill(result);
  if (member.rank() == last.ragged_rank()) {
    last.append_ragged(prefix);
    result.put(*prefix);
  }
  return member.broadcast(result, last.ragged_rank());
}

template <class Member, class Source, class T, class Op>
IMPEL_KERNEL_CODE T team_reduce_in_any_order(const Member& member, index n, const Source& source, const maybe<T>& init,
                                             const Op& op) {
  constexpr int batch = sizeof(T) <= 4 ? 32 : 8;
  constexpr T neutral = Op::template neutral<T>;
  slot<T> total;
  total.put(neutral);
  IMPEL_NO_UNROLL
  for (index first = member.rank(); first < n; first += batch * member.size()) {
    const auto left = static_cast<int>(detail::min<index>(n - first, batch * member.size()));
    T items[batch];
    IMPEL_UNROLL
    for (int k = 0; k < batch; ++k) {
      items[k] = k * member.size() < left ? static_cast<T>(source(first + k * member.size())) : neutral;
    }
    total.put(op(total.value, detail::tree_node<batch, T>(span<T>{items}, 0, op)));
  }
  gpu::warp_upsweep<Member::width>(member, total, Member::width, op);
  slot<T> of_warp;
  member.collect(total, Member::width - 1, of_warp);
  if (!member.is_warp()) {
    if (member.lane() >= member.size() / Member::width) of_warp.put(neutral);
    gpu::warp_upsweep<Member::width>(member, of_warp, Member::width, op);
    gpu::shuffle(member, of_warp, Member::width - 1, of_warp);
  }
  return init ? op(*init, of_warp.value) : of_warp.value;
}

template <class Member, class Source, class T, class Op>
IMPEL_KERNEL_CODE T team_reduce(const Member& member, index n, const Source& source, const maybe<T>& init,
                                const Op& op) {
  if constexpr (known::is_order_free_v<Op, T>) {
    return gpu::team_reduce_in_any_order(member, n, source, init, op);
  } else {
    return gpu::team_reduce_in_order(member, n, source, init, op);
  }
}

template <class Member, class Source, class T, class Op, class Finish, class Sink>
IMPEL_KERNEL_CODE void team_scan(const Member& member, index n, const Source& source, const maybe<T>& init,
                                 const Op& op, const Finish& finish, const Sink& sink) {
  constexpr int run = team_run_v<T>;
  using tile = team_tile<T, run, Member, Op>;
  const int size = member.workers() * run;
  tile_stack<T, Member> earlier(member);
  IMPEL_NO_UNROLL
  for (index first = 0; first < n; first += size) {
    const tile items(member, source, first, static_cast<int>(detail::min<index>(size, n - first)), op);
    const shifted<Sink> own{sink, first + member.rank() * run};
    detail::tree_scan_ragged<run>(items, 0, items.own_count(), items.own_prefix(earlier.after(init, op)), op, finish,
                                  own);
    if (first + size < n) earlier.push(op, items.total());
  }
}

IMPEL_TUNED_NAMESPACE_END
