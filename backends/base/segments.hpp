// Turns a scan by key into a plain scan: each value carries a head flag, and the operator restarts at each flag.
#pragma once

#include "views.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The total of a run of values from its last segment head on, and whether the run contains a head.
template <class T>
struct flagged {
  T value;
  bool head;
};

template <class T>
inline constexpr bool is_flagged_v = false;
template <class T>
inline constexpr bool is_flagged_v<flagged<T>> = true;

/// Extends `Op` to flagged values. The result is associative if `Op` is.
template <class Op>
struct segmented {
  Op op;

  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class T>
  IMPEL_INLINE flagged<T> operator()(flagged<T> left, flagged<T> right) const {
    if (right.head) return {right.value, true};
    return {op(left.value, right.value), left.head};
  }
};

/// A source whose element i is true if key i starts a segment.
template <class Keys, class Equal>
struct segment_heads {
  Keys keys;
  Equal equal;

  IMPEL_INLINE bool operator()(index i) const {
    // Both loads are unconditional, so a GPU can have those of many elements in flight.
    auto&& previous = keys(i > 0 ? i - 1 : 0);
    auto&& current = keys(i);
    return i == 0 || !equal(previous, current);
  }
};

/// A source whose element i is f(is_first, source(i - 1), source(i)). The first element of the whole range has no
/// predecessor, and stands in for it. Unless `starts_range`, the source starts later, and element -1 exists.
template <class F, class Source>
struct with_previous {
  Source source;
  F f;
  bool starts_range;

  IMPEL_INLINE auto operator()(index i) const {
    const bool is_first = i == 0 && starts_range;
    auto&& previous = source(is_first ? 0 : i - 1);
    auto&& current = source(i);
    return f(is_first, previous, current);
  }
};

/// The test of segment_heads, as the functor of with_previous.
template <class Equal>
struct head_test {
  Equal equal;

  template <class Previous, class Current>
  IMPEL_INLINE bool operator()(bool is_first, Previous& previous, Current& current) const {
    return is_first || !equal(previous, current);
  }
};

/// Maps (value, head) to a flagged value.
template <class T>
struct flag {
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  IMPEL_INLINE flagged<T> operator()(const T& value, bool head) const { return {value, head}; }
};

/// Maps a flagged value to its value.
struct unflag {
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class T>
  IMPEL_INLINE T operator()(const flagged<T>& item) const {
    return item.value;
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
