// Serial merges and set operations. Each works between two merge-path splits, so that it can be the whole of a serial
// call or one task of a parallel call.
#pragma once

#include "../base/merge_path.hpp"
#include "../base/views.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::seq {

/// A stable merge. `origins` receives the source of each output: i for a(i), and a_count + j for b(j).
template <class A, class B, class Compare, class Sink, class Origins>
IMPEL_HOST_DEVICE void merge_between(position_pair<index> from, position_pair<index> to, index a_count, const A& a,
                                     const B& b, const Compare& before, const Sink& sink, const Origins& origins) {
  index i = from.a;
  index j = from.b;
  while (i < to.a && j < to.b) {
    auto&& left = a(i);
    auto&& right = b(j);
    if (before(right, left)) {
      sink(i + j, right);
      origins(i + j, a_count + j);
      ++j;
    } else {
      sink(i + j, left);
      origins(i + j, i);
      ++i;
    }
  }
  for (; i < to.a; ++i) {
    sink(i + j, a(i));
    origins(i + j, i);
  }
  for (; j < to.b; ++j) {
    sink(i + j, b(j));
    origins(i + j, a_count + j);
  }
}

/// The set operation that `Rule` describes. It writes from position `out` on, and returns the position after the last
/// output.
template <class Rule, class A, class B, class Compare, class Sink, class Origins>
IMPEL_HOST_DEVICE index merge_select_between(position_pair<index> from, position_pair<index> to, index a_count,
                                             index out, const A& a, const B& b, const Compare& before, const Sink& sink,
                                             const Origins& origins) {
  const auto emit = [&](auto&& key, index origin) {
    sink(out, key);
    origins(out, origin);
    ++out;
  };
  index i = from.a;
  index j = from.b;
  while (i < to.a && j < to.b) {
    auto&& left = a(i);
    auto&& right = b(j);
    if (before(left, right)) {
      if constexpr (Rule::keeps_only_in_first) emit(left, i);
      ++i;
    } else if (before(right, left)) {
      if constexpr (Rule::keeps_only_in_second) emit(right, a_count + j);
      ++j;
    } else {
      if constexpr (Rule::keeps_in_both) emit(left, i);
      ++i;
      ++j;
    }
  }
  if constexpr (Rule::keeps_only_in_first) {
    for (; i < to.a; ++i) emit(a(i), i);
  }
  if constexpr (Rule::keeps_only_in_second) {
    for (; j < to.b; ++j) emit(b(j), a_count + j);
  }
  return out;
}

}  // namespace detail::seq
IMPEL_NAMESPACE_END
