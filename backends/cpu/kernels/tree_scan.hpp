// One thread's scan of a tile, in the order of base/tree_order.hpp and by the means of tree.hpp.
#pragma once

#include <atomic>

#include "../../seq/branchless.hpp"
#include "../../seq/prefetch.hpp"
#include "../runtime/worker_pool.hpp"
#include "tree_reduce.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// Writes the exclusive prefix of each item, and returns their node: a sweep up the tree, and one down.
template <int Count, class T, class Op>
T block_prefixes(const T* __restrict items, T prefix, const Op& op, T* __restrict prefixes) {
  if constexpr (Count == 1) {
    prefixes[0] = prefix;
    return items[0];
  } else {
    T pairs[Count / 2];
    T before_pair[Count / 2];
    for (int k = 0; k < Count / 2; ++k) pairs[k] = detail::tree_node<2, T>(span<const T>{items}, 2 * k, op);
    const T node = cpu::block_prefixes<Count / 2>(pairs, prefix, op, before_pair);
    for (int k = 0; k < Count / 2; ++k) {
      T before = before_pair[k];
      T left = items[2 * k];
      prefixes[2 * k] = before;
      prefixes[2 * k + 1] = op(before, left);
    }
    return node;
  }
}

/// A keyed scan's Finish, for the plain scan of a run that holds no head.
template <class Op, class Finish>
struct unflagged_finish {
  Op op;
  Finish finish;

  template <class PlainOp, class T>
  T operator()(const PlainOp& plain, T& prefix, T& item) const {
    if constexpr (std::is_same_v<Finish, inclusive>) return plain(prefix, item);
    flagged<T> before{prefix, false};
    flagged<T> own{item, false};
    return finish(op, before, own).value;
  }
};

struct as_no_head {
  template <class T>
  flagged<T> operator()(const T& value) const {
    return {value, false};
  }
};

template <class T, class Source, class Op, class Finish, class Sink>
struct tree_scanner {
  Source source;
  Op op;
  Finish finish;
  Sink sink;
  index lead = seq::prefetch_lead;  // how far on this thread will read next

  /// Scans a tile, or the ragged start of one. Only the tile at 0 may have no prefix.
  void scan(range tile, maybe<T> prefix) const {
    if constexpr (is_exact_v<Op, T>) {
      if (!prefix) prefix.set(leading_node(tile.first++, 1));
      fold(tile, *prefix);
    } else {
      for (index size = detail::floor_power_of_two(tile.size()); tile.size() > 0; tile.first += size) {
        while (size > tile.size()) size /= 2;
        prefix.append(op, prefix ? node(tile.first, size, *prefix) : leading_node(tile.first, size));
      }
    }
  }

 private:
  template <class, class, class, class, class>
  friend struct tree_scanner;

  static constexpr int leaf = tree_leaf_v<T>;
  // The sweeps' shuffles pay only for narrow numbers. A block asks for no memory while it sweeps, so it is short.
  static constexpr bool has_blocks = std::is_arithmetic_v<T> && sizeof(T) <= 4;
  static constexpr int scan_block = 256;
  static constexpr int longest_leaves = is_segmented_v<Op> ? headless_step : has_blocks ? scan_block : tree_block;
  // For flagged or wider values, the requests cost more than they save.
  static constexpr bool leaves_ask = !is_segmented_v<Op> && sizeof(T) < 16;

  /// Asks for what will be needed a while after the Count elements from `first` on.
  template <int Count>
  void ask(index first) const {
    seq::prefetch<seq::purpose::reading, Count>(source, first + lead);
    seq::prefetch<seq::purpose::writing, Count>(sink, first + seq::prefetch_lead);
  }

  // By value, so that the compiler knows that the sink's stores cannot change the views.
  void fold(range tile, T prefix) const {
    const tree_scanner local = *this;
    const auto step = [&](index i) {
      T item = local.source(i);
      T next = extended(prefix, item);
      local.sink(i, std::is_same_v<Finish, inclusive> ? next : local.finish(op, prefix, item));
      prefix = next;
    };
    for (; tile.size() >= seq::prefetch_step; tile.first += seq::prefetch_step) {
      local.template ask<seq::prefetch_step>(tile.first);
      IMPEL_DETAIL_HOST_UNROLL(8)
      for (int k = 0; k < seq::prefetch_step; ++k) step(tile.first + k);
    }
    for (; tile.size() > 0; ++tile.first) step(tile.first);
  }

  /// op(prefix, item) for integers, with no branch for heads to mispredict.
  T extended(T prefix, T item) const {
    if constexpr (is_segmented_v<Op>) {
      return {seq::choose(item.head, item.value, op.op(prefix.value, item.value)), prefix.head || item.head};
    } else {
      return op(prefix, item);
    }
  }

  /// With no prefix, each node from the start is the prefix of the one of its size that follows.
  T leading_node(index first, index size) const {
    maybe<T> total{T(source(first))};
    sink(first, T(*total));
    if constexpr (!is_exact_v<Op, T>) {
      for (index half = 1; half < size; half *= 2) total.append(op, node(first + half, half, *total));
    }
    return *total;
  }

  /// Scans an aligned run whose size is a power of two, and returns its node.
  __attribute__((noinline)) T node(index first, index size, T& prefix) const {
    if constexpr (is_segmented_v<Op> && leaf > 1) {
      if (cpu::is_headless(source, first, size)) {
        using plain = tree_scanner<decltype(T::value), decltype(cpu::unflagged(source)), decltype(Op::op),
                                   unflagged_finish<Op, Finish>, premapped<as_no_head, Sink>>;
        return {plain{cpu::unflagged(source), op.op, {op, finish}, {{}, sink}, lead}.node(first, size, prefix.value),
                false};
      }
    }
    if constexpr (has_blocks) {
      if (size == scan_block) return block(first, prefix);
    }
    if constexpr (leaf > 1) {
      if (size >= leaf && size <= longest_leaves) return leaves(first, size, prefix);
    }
    if constexpr (is_huge_v<T>) {
      maybe<T> total;
      huge_node(first, size, prefix, total);
      return static_cast<T&&>(*total);
    } else {
      if (size == 1) return unrolled<1>(first, prefix);
      T left = node(first, size / 2, prefix);
      T middle = op(prefix, left);
      T right = node(first + size / 2, size / 2, middle);
      return op(left, right);
    }
  }

  __attribute__((noinline)) void huge_node(index first, index size, T& prefix, maybe<T>& total) const {
    if (size == 1) return cpu::in_own_frame([&] { total.set(unrolled<1>(first, prefix)); });
    maybe<T> middle;
    maybe<T> right;
    huge_node(first, size / 2, prefix, total);
    cpu::in_own_frame([&] { middle.set(op(prefix, *total)); });
    huge_node(first + size / 2, size / 2, *middle, right);
    cpu::in_own_frame([&] { total.set(op(*total, *right)); });
  }

  __attribute__((noinline, flatten)) T block(index first, T prefix) const {
    T room[scan_block];
    T prefixes[scan_block];
    const T* const items = cpu::block_items<scan_block>(source, first, room);
    const T total = cpu::block_prefixes<scan_block>(items, prefix, op, prefixes);
    constexpr int step = 32;
    for (int start = 0; start < scan_block; start += step) {
      ask<step>(first + start);
      for (int k = start; k < start + step; ++k) {
        T item = items[k];
        sink(first + k, finish(op, prefixes[k], item));
      }
    }
    return total;
  }

  /// One loop and no call: a struct that a call returns is stored in halves, and loading it whole then stalls.
  __attribute__((noinline, flatten)) T leaves(index first, index size, const T& prefix) const {
    const tree_scanner local = *this;
    // For each set bit of the number of leaves done, from the highest: its node, and the prefix before that node.
    slot<T> nodes[leaf_levels];
    slot<T> prefixes[leaf_levels + 1];
    prefixes[0].put(prefix);
    int height = 0;
    for (index done = 0; done < size / leaf; ++done) {
      if (leaves_ask && done % 2 == 0) local.template ask<2 * leaf>(first + done * leaf);
      T before = prefixes[height].value;
      T node = local.template unrolled<leaf>(first + done * leaf, before);
      for (index carries = done; (carries & 1) != 0; carries >>= 1) node = local.op(nodes[--height].value, node);
      nodes[height].put(node);
      prefixes[height + 1].put(local.op(prefixes[height].value, node));
      ++height;
    }
    return nodes[0].value;
  }

  template <int Count>
  T unrolled(index first, T& prefix) const {
    if constexpr (Count == 1) {
      T item = source(first);
      sink(first, finish(op, prefix, item));
      // Left alone, g++ tries to fill one vector with several results, fails, and then adds member by member.
      std::atomic_signal_fence(std::memory_order_seq_cst);
      return item;
    } else {
      T left = unrolled<Count / 2>(first, prefix);
      T middle = op(prefix, left);
      T right = unrolled<Count / 2>(first + Count / 2, middle);
      return op(left, right);
    }
  }
};

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
