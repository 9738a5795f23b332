// Prefix scans over the lanes of a warp and the threads of a block, as an up-sweep and a down-sweep (Blelloch, 1990).
//
// A node is the reduction of an aligned range whose length is a power of two. Combining only nodes gives the order of
// base/tree_order.hpp. Operators need have no identity, so a prefix is a `maybe`, and a lane may hold no value.
#pragma once

#include "../device_traits.hpp"
#include "../tuning/tuning.hpp"
#include "words.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// Copies the slot of lane `source`, modulo the warp width, whether or not it holds a value.
template <class Group, class T>
IMPEL_KERNEL_CODE void shuffle(const Group& group, const slot<T>& from, int source, slot<T>& to) {
  words_of<T> value;
  value.pack(from);
  IMPEL_UNROLL
  for (std::uint32_t& word : value.words) word = group.shuffle_word(word, source & (Group::width - 1));
  value.unpack(to);
}

/// Turns the values of the first `count` lanes into a Fenwick tree. Lane i receives the largest node of at most Lanes
/// values that ends with its own, so lane Lanes - 1 receives the aggregate.
template <int Lanes, class Group, class T, class Op>
IMPEL_KERNEL_CODE void warp_upsweep(const Group& group, slot<T>& node, int count, const Op& op) {
  IMPEL_UNROLL
  for (int size = 1; size < Lanes; size *= 2) {
    slot<T> left;
    gpu::shuffle(group, node, group.lane() - size, left);
    if ((~group.lane() & (2 * size - 1)) == 0 && group.lane() < count) node.put(op(left.value, node.value));
  }
}

/// Appends the first `count` values of an up-swept tree to `prefix`. It takes one node for each set bit of `count`, the
/// largest first. `count` is below Lanes, and may differ between lanes.
template <int Lanes, class Group, class T, class Op>
IMPEL_KERNEL_CODE void warp_downsweep(const Group& group, const slot<T>& node, int count, const Op& op,
                                      maybe<T>& prefix) {
  IMPEL_UNROLL
  for (int size = Lanes / 2; size > 0; size /= 2) {
    slot<T> part;
    gpu::shuffle(group, node, (count & -size) - 1, part);
    if ((count & size) != 0) prefix.append(op, part.value);
  }
}

/// An exclusive scan of one value for each thread. It lives in shared memory.
template <class T, int Threads, int Width>
class block_prefix {
  static constexpr int warps = Threads / Width;
  static_assert(warps <= Width, "one warp combines the aggregates of all warps");

 public:
  /// The first `count` threads pass a value in `node`, and threads 0 to `count` receive their exclusive prefix.
  /// The first warp calls `before_block(aggregate)`, which returns the prefix of the whole block. That aggregate is
  /// valid only if count == Threads.
  template <class Group, class Op, class BeforeBlock>
  IMPEL_KERNEL_CODE maybe<T> operator()(const Group& group, slot<T>& node, int count, const Op& op,
                                        const BeforeBlock& before_block) {
    // Reduce within each warp.
    const int full_warps = count / Width;
    const int lane = group.lane();
    gpu::warp_upsweep<Width>(group, node, count - group.warp() * Width, op);
    if (lane == Width - 1 && group.warp() < full_warps) of_warp_[group.warp()].put(node.value);
    group.sync();

    // The first warp scans the warps' aggregates.
    if (group.warp() == 0) {
      slot<T> warp_node;
      gpu::zero_fill(warp_node);
      if (lane < full_warps) warp_node.put(of_warp_[lane].value);
      gpu::warp_upsweep<warps>(group, warp_node, full_warps, op);
      slot<T> aggregate;
      gpu::shuffle(group, warp_node, warps - 1, aggregate);
      maybe<T> prefix = before_block(aggregate);
      gpu::warp_downsweep<warps>(group, warp_node, lane <= full_warps ? lane : 0, op, prefix);
      if (lane < warps) {
        present_[lane] = static_cast<bool>(prefix);
        if (prefix) of_warp_[lane].put(*prefix);
      }
    }
    group.sync();

    // Scan within each warp.
    maybe<T> prefix;
    if (present_[group.warp()]) prefix.set(of_warp_[group.warp()].value);
    gpu::warp_downsweep<Width>(group, node, group.rank() <= count ? lane : 0, op, prefix);
    return prefix;
  }

 private:
  slot<T> of_warp_[warps];  // Holds each warp's aggregate, and later its prefix.
  bool present_[warps];
};

/// The sum of `value` over the lanes up to and including this one.
template <class Group>
IMPEL_KERNEL_CODE std::uint32_t warp_inclusive_sum(const Group& group, std::uint32_t value) {
  IMPEL_UNROLL
  for (int distance = 1; distance < Group::width; distance *= 2) {
    const std::uint32_t earlier = group.shuffle_word(value, (group.lane() - distance) & (Group::width - 1));
    if (group.lane() >= distance) value += earlier;
  }
  return value;
}

IMPEL_TUNED_NAMESPACE_END
