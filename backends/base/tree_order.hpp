// The order in which every parallel backend applies an operator, so that all of them give the same bits.
//
// node(a, 2^k) is the balanced pairwise combination of the aligned run of 2^k elements from a. The prefix of m elements
// is P(0) = init, P(m) = P(m - low) op node(m - low, low), where low is the lowest set bit of m; with no init, the
// leading node stands alone. Then reduce = P(n), exclusive[i] = P(i) and inclusive[i] = P(i) op x[i]. Totals of aligned
// power-of-two runs obey the same rule, so no tile size, warp width or thread count can show in the result.
#pragma once

#include "storage.hpp"
#include "views.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Computes node(first, Count), fully unrolled.
IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <int Count, class T, class Source, class Op, class Position>
IMPEL_INLINE T tree_node(const Source& source, Position first, const Op& op) {
  if constexpr (Count == 1) {
    return source(first);
  } else {
    T left = detail::tree_node<Count / 2, T>(source, first, op);
    T right = detail::tree_node<Count / 2, T>(source, first + Count / 2, op);
    return op(left, right);
  }
}

/// Builds the tree incrementally from nodes of one size, pushed from left to right. Like a binary counter, it holds one
/// node for each set bit of the number pushed.
template <class T, int Levels = 63>
class tree_stack {
 public:
  tree_stack() = default;
  tree_stack(const tree_stack&) = delete;
  tree_stack& operator=(const tree_stack&) = delete;
  IMPEL_INLINE ~tree_stack() {
    while (height_ > 0) nodes_[--height_].value.~T();
  }

  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class Op, class U>
  IMPEL_INLINE void push(const Op& op, U&& value) {
    T node = static_cast<U&&>(value);  // clang for NVIDIA's GPUs miscompiles a change to a by-value parameter.
    for (index carries = count_++; (carries & 1) != 0; carries >>= 1) {
      node = op(nodes_[height_ - 1].value, node);
      nodes_[--height_].value.~T();
    }
    nodes_[height_].put(static_cast<T&&>(node));
    ++height_;
  }

  /// Returns `prefix` combined with everything that was pushed.
  template <class Op>
  IMPEL_INLINE maybe<T> after(maybe<T> prefix, const Op& op) const {
    for (int level = 0; level < height_; ++level) prefix.append(op, nodes_[level].value);
    return prefix;
  }

 private:
  slot<T> nodes_[Levels];
  int height_ = 0;
  index count_ = 0;
};

// ---- These compute a scan's output at i from P(i) and x[i]. If P(0) is empty, the scan writes x[0] instead.

struct inclusive {
  template <class Op, class T>
  IMPEL_INLINE T operator()(const Op& op, T& prefix, T& item) const {
    return op(prefix, item);
  }
};

struct exclusive {
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class Op, class T>
  IMPEL_INLINE T operator()(const Op& /*op*/, T& prefix, T& /*item*/) const {
    return prefix;
  }
};

/// Scans the aligned run of Count elements from `first`, whose prefix is `prefix`, and returns its node. Unrolled.
IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <int Count, class T, class Source, class Op, class Finish, class Sink, class Position>
IMPEL_INLINE T tree_scan(const Source& source, Position first, maybe<T> prefix, const Op& op, const Finish& finish,
                         const Sink& sink) {
  if constexpr (Count == 1) {
    T item = source(first);
    sink(first, prefix ? finish(op, *prefix, item) : T(item));
    return item;
  } else {
    T left = detail::tree_scan<Count / 2>(source, first, prefix, op, finish, sink);
    prefix.append(op, left);
    T right = detail::tree_scan<Count / 2>(source, first + Count / 2, prefix, op, finish, sink);
    return op(left, right);
  }
}

/// tree_scan for the first `count` elements of such a run, where count < 2 * Count.
IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <int Count, class T, class Source, class Op, class Finish, class Sink, class Position>
IMPEL_INLINE void tree_scan_partial(const Source& source, Position first, int count, maybe<T> prefix, const Op& op,
                                    const Finish& finish, const Sink& sink) {
  if ((count & Count) != 0) {
    prefix.append(op, detail::tree_scan<Count>(source, first, prefix, op, finish, sink));
    first += Count;
  }
  if constexpr (Count > 1) detail::tree_scan_partial<Count / 2>(source, first, count, prefix, op, finish, sink);
}

}  // namespace detail
IMPEL_NAMESPACE_END
