// Prefixes over the lanes of a warp and the threads of a block, in the order of base/tree_order.hpp.
#pragma once

#include "../device_traits.hpp"
#include "../tuning/tuning.hpp"
#include "words.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// Copies the slot of lane `source` (modulo the width), whether or not it holds a value.
template <class Group, class T>
IMPEL_KERNEL_CODE void shuffle(const Group& group, const slot<T>& from, int source, slot<T>& to) {
  words_of<T> value;
  value.pack(from);
  IMPEL_UNROLL
  for (std::uint32_t& word : value.words) word = group.shuffle_word(word, source & (Group::width - 1));
  value.unpack(to);
}

/// Partner lanes each hold a node of two rows. The lower lane gets both nodes of `even`, the upper both of `odd`.
template <class Group, class T>
IMPEL_KERNEL_CODE void trade(const Group& group, int distance, bool upper, const slot<T>& even, const slot<T>& odd,
                             slot<T>& left, slot<T>& right) {
  words_of<T> first;
  words_of<T> second;
  first.pack(even);
  second.pack(odd);
  IMPEL_UNROLL
  for (int w = 0; w < words_of<T>::count; ++w) {
    const std::uint32_t got = group.shuffle_word(upper ? first.words[w] : second.words[w], group.lane() ^ distance);
    first.words[w] = upper ? got : first.words[w];
    second.words[w] = upper ? second.words[w] : got;
  }
  first.unpack(left);
  second.unpack(right);
}

/// Turns the values of the first `count` of Lanes lanes into a Fenwick tree: lane i gets the largest node that ends
/// with it, so the last lane gets the total.
template <int Lanes, class Group, class T, class Op>
IMPEL_KERNEL_CODE void warp_upsweep(const Group& group, slot<T>& node, int count, const Op& op) {
  IMPEL_UNROLL
  for (int size = 1; size < Lanes; size *= 2) {
    slot<T> left;
    gpu::shuffle(group, node, group.lane() - size, left);
    if ((~group.lane() & (2 * size - 1)) == 0 && group.lane() < count) node.put(op(left.value, node.value));
  }
}

/// Extends `prefix` by the first `count` (< Lanes) values of that tree: one node for each set bit, the largest first.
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

template <class T, int Threads, int Width>
class block_prefix {
  static constexpr int warps = Threads / Width;
  static_assert(warps <= Width, "one warp combines the totals of all");

 public:
  /// The prefix of each thread up to and including number `count`; threads below that hold a total in `node`.
  /// The first warp calls `before_block(total)` for the block's own prefix; the total is there if count == Threads.
  template <class Group, class Op, class BeforeBlock>
  IMPEL_KERNEL_CODE maybe<T> operator()(const Group& group, slot<T>& node, int count, const Op& op,
                                        const BeforeBlock& before_block) {
    const int full_warps = count / Width;
    const int lane = group.lane();
    gpu::warp_upsweep<Width>(group, node, count - group.warp() * Width, op);
    if (lane == Width - 1 && group.warp() < full_warps) of_warp_[group.warp()].put(node.value);
    group.sync();

    if (group.warp() == 0) {
      slot<T> warp_node;
      gpu::zero_fill(warp_node);
      if (lane < full_warps) warp_node.put(of_warp_[lane].value);
      gpu::warp_upsweep<warps>(group, warp_node, full_warps, op);
      slot<T> total;
      gpu::shuffle(group, warp_node, warps - 1, total);
      maybe<T> prefix = before_block(total);
      gpu::warp_downsweep<warps>(group, warp_node, lane <= full_warps ? lane : 0, op, prefix);
      if (lane < warps) {
        present_[lane] = static_cast<bool>(prefix);
        if (prefix) of_warp_[lane].put(*prefix);
      }
    }
    group.sync();

    maybe<T> prefix;
    if (present_[group.warp()]) prefix.set(of_warp_[group.warp()].value);
    gpu::warp_downsweep<Width>(group, node, group.rank() <= count ? lane : 0, op, prefix);
    return prefix;
  }

 private:
  slot<T> of_warp_[warps];  // first each warp's total, then its prefix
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

/// Whether this thread's share completes `count` arrivals, in which case it sees all that the others wrote before.
template <class Group>
IMPEL_KERNEL_CODE bool is_last_arrival(const Group& group, std::uint64_t* arrivals, index count, index share = 1) {
  group.fence();
  if (group.add(arrivals, static_cast<std::uint64_t>(share)) != static_cast<std::uint64_t>(count - share)) return false;
  group.store(arrivals, std::uint64_t{0});
  group.fence();
  return true;
}

/// The same for a block.
template <class Group>
IMPEL_KERNEL_CODE bool is_last_block(const Group& group, std::uint64_t* arrivals, index blocks, bool& verdict) {
  group.sync();
  if (blocks == 1) return true;
  if (group.rank() == 0) verdict = gpu::is_last_arrival(group, arrivals, blocks);
  group.sync();
  return verdict;
}

IMPEL_TUNED_NAMESPACE_END
