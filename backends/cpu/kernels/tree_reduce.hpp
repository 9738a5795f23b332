// One thread's nodes of the tree in base/tree_order.hpp.
//
// Numbers are combined level by level in blocks, which vectorises; other small values by unrolled leaves. Which code
// combines two given elements depends on n alone, so even a multiply that the compiler fuses into the operator rounds
// alike on any number of threads.
#pragma once

#include "../../base/known_operators.hpp"
#include "../../base/segments.hpp"
#include "../../base/tree_order.hpp"
#include "../../seq/prefetch.hpp"
#include "extremum.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

inline constexpr int tree_block = 1024;

template <class T>
inline constexpr int tree_leaf_v = is_bytewise_v<T> && sizeof(T) <= 64 ? 8 : 1;

/// The most nodes that wait for a sibling while the leaves of a block are combined.
inline constexpr int leaf_levels = 8;

/// The shortest run of flagged values that is tested for heads.
inline constexpr int headless_step = 32;

/// A recursion over such values must keep few of them in each frame, or it overflows a small stack.
template <class T>
inline constexpr bool is_huge_v = sizeof(T) >= 256;

/// Calls f(), whose temporaries then take no room in the caller's frame.
template <class F>
__attribute__((noinline)) void in_own_frame(const F& f) {
  f();
}

template <class Op>
inline constexpr bool is_segmented_v = false;
template <class Op>
inline constexpr bool is_segmented_v<segmented<Op>> = true;

/// Whether a left fold gives the tree's bits.
template <class Op, class T>
inline constexpr bool is_exact_v = known::is_order_free_v<Op, T>;
template <class Op, class T>
inline constexpr bool is_exact_v<segmented<Op>, flagged<T>> = known::is_order_free_v<Op, T>;

/// The values of a run of flagged ones. Where it holds no head, the plain tree over these gives the same bits, and
/// stays in vector registers.
template <class Flag, class Values, class Heads>
Values unflagged(const mapped<Flag, Values, Heads>& source) {
  return detail::view_at<0>(source.sources);
}

/// Whether a node is of a size that is worth the test, and holds no head.
template <class Flag, class Values, class Heads>
__attribute__((flatten)) bool is_headless(const mapped<Flag, Values, Heads>& source, index first, index size) {
  const Heads& is_head = detail::view_at<1>(source.sources);
  // Element 0 is a head. Knowing that it is not here lets the compiler vectorise the comparison of neighbours.
  if (first <= 0 || (size != tree_block && size != headless_step)) return false;
  for (index start = first; start < first + size; start += headless_step) {
    unsigned heads = 0;
    for (int k = 0; k < headless_step; ++k) heads |= is_head(start + k) ? 1U : 0U;
    if (heads != 0) return false;
  }
  return true;
}

template <class T, class Source>
inline constexpr bool is_stored_as_v = std::is_same_v<Source, span<T>> || std::is_same_v<Source, span<const T>>;

/// The elements of a block as an array: in place if they are stored as T, or else in `room`.
template <int Count, class T, class Source>
const T* block_items(const Source& source, index first, T* room) {
  if constexpr (is_stored_as_v<T, Source>) {
    return source.data + first;
  } else {
    for (int k = 0; k < Count; ++k) room[k] = static_cast<T>(source(first + k));
    return room;
  }
}

template <int Count, class T, class Op>
T block_node(const T* items, const Op& op) {
  if constexpr (Count <= 16) {
    return detail::tree_node<Count, T>(span<const T>{items}, 0, op);
  } else {
    T level[Count / 4];
    for (int k = 0; k < Count / 4; ++k) level[k] = detail::tree_node<4, T>(span<const T>{items}, 4 * k, op);
    return cpu::block_node<Count / 4>(level, op);
  }
}

template <class T, class Source, class Op>
struct tree_reducer {
  Source source;
  Op op;

  /// node(first, size), where size is a power of two.
  T node(index first, index size) const {
    if constexpr (known::is_order_free_v<Op, T>) {
      return fold(first, size);
    } else if constexpr (is_huge_v<T>) {
      maybe<T> total;
      split_huge(first, size, total);
      return static_cast<T&&>(*total);
    } else {
      return split(first, size);
    }
  }

 private:
  static constexpr int leaf = tree_leaf_v<T>;

  /// Starts from the last element, so that the loop's vectors are as well aligned as the node is.
  T fold(index first, index size) const {
    T total = static_cast<T>(source(first + size - 1));
    for (index i = first; i < first + size - 1; ++i) total = op(total, static_cast<T>(source(i)));
    return total;
  }

  __attribute__((noinline)) T split(index first, index size) const {
    if constexpr (is_extremum_v<T, Source, Op>) {
      if (const maybe<T> found = cpu::extremum(source, op, first, size)) return *found;
    }
    if constexpr (is_segmented_v<Op> && leaf > 1) {
      if (cpu::is_headless(source, first, size)) {
        using plain = tree_reducer<decltype(T::value), decltype(cpu::unflagged(source)), decltype(Op::op)>;
        return {plain{cpu::unflagged(source), op.op}.node(first, size), false};
      }
    }
    if constexpr (std::is_arithmetic_v<T>) {
      if (size == tree_block) return block(first);
    }
    if constexpr (leaf > 1 && !is_segmented_v<Op>) {
      // Each leaf ends in the branches of its carries, which cost more than a few narrow elements do.
      constexpr int long_leaf = sizeof(T) <= 16 && !std::is_arithmetic_v<T> ? 4 * leaf : leaf;
      if (size >= long_leaf && size <= tree_block) return leaves<long_leaf>(first, size);
      if (size >= leaf && size <= tree_block) return leaves<leaf>(first, size);
    }
    if (size == 1) return source(first);
    const index half = size / 2;
    if constexpr (is_segmented_v<Op>) {
      // Nothing before a head counts, so only the last segment is read.
      T right = split(first + half, half);
      return right.head ? right : op(split(first, half), right);
    } else {
      T left = split(first, half);
      T right = split(first + half, half);
      return op(left, right);
    }
  }

  __attribute__((noinline)) void split_huge(index first, index size, maybe<T>& total) const {
    if (size == 1) return cpu::in_own_frame([&] { total.set(source(first)); });
    maybe<T> right;
    split_huge(first, size / 2, total);
    split_huge(first + size / 2, size / 2, right);
    cpu::in_own_frame([&] { total.set(op(*total, *right)); });
  }

  __attribute__((noinline, flatten)) T block(index first) const {
    T room[tree_block];
    return cpu::block_node<tree_block>(cpu::block_items<tree_block>(source, first, room), op);
  }

  template <int Leaf>
  __attribute__((noinline, flatten)) T leaves(index first, index size) const {
    tree_stack<T, leaf_levels> nodes;
    for (index at = first; at < first + size; at += Leaf) {
      // The carries' branches keep the core from running far enough ahead.
      seq::prefetch<seq::purpose::reading, Leaf>(source, at + 4096 / index{sizeof(T)});
      nodes.push(op, detail::tree_node<Leaf, T>(source, at, op));
    }
    return *nodes.after({}, op);
  }
};

/// A whole reduction on this thread.
template <class Source, class T, class Op>
T tree_reduce(index n, const Source& source, const maybe<T>& init, const Op& op) {
  const cpu::tree_reducer<T, Source, Op> reducer{source, op};
  index size = detail::floor_power_of_two(n);
  T total = init ? *init : reducer.node(0, size);
  for (index first = init ? 0 : size; first < n; first += size) {
    while (size > n - first) size /= 2;
    T node = reducer.node(first, size);
    total = op(total, node);
  }
  return total;
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
