// What a team's reduce and scan share. Both go through a range one tile at a time, in the order of base/tree_order.hpp,
// which combines nodes: reductions of aligned ranges whose length is a power of two.
#pragma once

#include "../../base/tree_order.hpp"
#include "member.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// One tile in registers, with its up-sweep over each warp's lanes and over the warps. Each worker has Items
/// consecutive elements.
template <class T, int Items, class Member, class Op>
class team_tile {
  static constexpr int width = Member::width;

 public:
  /// Loads `count` elements from `first` on.
  template <class Source>
  IMPEL_KERNEL_CODE team_tile(const Member& member, const Source& source, index first, int count, const Op& op)
      : member_(member), op_(op), full_(count / Items), own_(detail::clamp(count - member.rank() * Items, 0, Items)) {
    gpu::zero_fill(items_);
    gpu::zero_fill(lane_node_);
    IMPEL_UNROLL
    for (int k = 0; k < Items; ++k) {
      if (k < own_) items_[k].put(source(first + member.rank() * Items + k));
    }
    if (own_ == Items) lane_node_.put(detail::tree_node<Items, T>(*this, 0, op));
    gpu::warp_upsweep<width>(member, lane_node_, full_ - member.warp() * width, op);
    member.collect(lane_node_, width - 1, warp_node_);
    if (!member.is_warp()) gpu::warp_upsweep<width>(member, warp_node_, full_ / width, op);
  }

  IMPEL_KERNEL_CODE const T& operator()(int k) const { return items_[k].value; }
  IMPEL_KERNEL_CODE int own_count() const { return own_; }
  /// The rank of the first worker that has fewer than Items elements.
  IMPEL_KERNEL_CODE int partial_rank() const { return full_; }

  /// The tile must be full.
  IMPEL_KERNEL_CODE T aggregate() const {
    slot<T> last;
    gpu::shuffle(member_, warp_node_, member_.workers() / width - 1, last);
    return last.value;
  }

  /// Given the prefix of the tile, returns that of this member's items. It is valid for ranks up to partial_rank().
  IMPEL_KERNEL_CODE maybe<T> own_prefix(maybe<T> prefix) const {
    const bool has_prefix = member_.rank() <= full_;
    if (!member_.is_warp())
      gpu::warp_downsweep<width>(member_, warp_node_, has_prefix ? member_.warp() : 0, op_, prefix);
    gpu::warp_downsweep<width>(member_, lane_node_, has_prefix ? member_.lane() : 0, op_, prefix);
    return prefix;
  }

  /// Appends the items of the worker at partial_rank() to a prefix, as one node for each set bit of their number.
  template <int Size = Items / 2>
  IMPEL_KERNEL_CODE void append_partial(maybe<T>& prefix) const {
    if constexpr (Size > 0) {
      IMPEL_UNROLL
      for (int first = 0; first < Items; first += 2 * Size) {
        if ((own_ & -Size) == first + Size) prefix.append(op_, detail::tree_node<Size, T>(*this, first, op_));
      }
      append_partial<Size / 2>(prefix);
    }
  }

 private:
  const Member& member_;
  const Op& op_;
  int full_;
  int own_;
  slot<T> items_[Items];
  slot<T> lane_node_;
  slot<T> warp_node_;
};

/// The nodes that cover all earlier tiles: at most one on each level, for up to 2^32 tiles. It is a tree_stack that
/// every warp keeps in its registers, with one level in each lane.
template <class T, class Member>
class tile_stack {
  static constexpr int levels_per_lane = detail::divide_up(32, Member::width);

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
    for (int k = 0; k < levels_per_lane; ++k) {
      if (level == k * Member::width + member_.lane()) nodes_[k].put(node);
    }
    ++count_;
  }

  /// Returns `prefix` combined with all tiles that were pushed.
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
    gpu::shuffle(member_, level < Member::width ? nodes_[0] : nodes_[levels_per_lane - 1], level, node);
    return node.value;
  }

  const Member& member_;
  slot<T> nodes_[levels_per_lane];
  std::uint32_t count_ = 0;
};

/// How many consecutive elements a member takes.
template <class T>
inline constexpr int team_vector_v = sizeof(T) <= tuning::team::max_vectorized_bytes ? tuning::team::vector : 1;

IMPEL_TUNED_NAMESPACE_END
