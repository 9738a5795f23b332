// Serial merges and set operations. Each works between two merge-path splits, so that it can be the whole of a serial
// call or one task of a parallel call.
#pragma once

#include "../base/merge_path.hpp"
#include "../base/views.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::seq {

/// Whether an `origins` sink also has from_a(i, position) and from_b(i, position). They spare it the test of which
/// input an origin lies in, which would keep a loop from vectorising.
template <class Origins, class = void>
inline constexpr bool has_sides_v = false;
template <class Origins>
inline constexpr bool has_sides_v<Origins, std::enable_if_t<Origins::has_sides>> = true;

/// Tells `origins` that output i is the element of `a`, or with FromB of `b`, at `position`.
template <bool FromB, class Origins>
IMPEL_INLINE void write_origin(const Origins& origins, index i, index position, [[maybe_unused]] index a_count) {
  if constexpr (!has_sides_v<Origins>) {
    origins(i, FromB ? a_count + position : position);
  } else if constexpr (FromB) {
    origins.from_b(i, position);
  } else {
    origins.from_a(i, position);
  }
}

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
      seq::write_origin<true>(origins, i + j, j, a_count);
      ++j;
    } else {
      sink(i + j, left);
      seq::write_origin<false>(origins, i + j, i, a_count);
      ++i;
    }
  }
  for (; i < to.a; ++i) {
    sink(i + j, a(i));
    seq::write_origin<false>(origins, i + j, i, a_count);
  }
  for (; j < to.b; ++j) {
    sink(i + j, b(j));
    seq::write_origin<true>(origins, i + j, j, a_count);
  }
}

/// The set operation that `Rule` describes. It writes from position `out` on, and returns the position after the last
/// output.
template <class Rule, class A, class B, class Compare, class Sink, class Origins>
IMPEL_HOST_DEVICE index merge_select_between(position_pair<index> from, position_pair<index> to, index a_count,
                                             index out, const A& a, const B& b, const Compare& before, const Sink& sink,
                                             const Origins& origins) {
  const auto produce = [&](auto&& key, index origin) {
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
      if constexpr (Rule::keeps_only_in_first) produce(left, i);
      ++i;
    } else if (before(right, left)) {
      if constexpr (Rule::keeps_only_in_second) produce(right, a_count + j);
      ++j;
    } else {
      if constexpr (Rule::keeps_in_both) produce(left, i);
      ++i;
      ++j;
    }
  }
  if constexpr (Rule::keeps_only_in_first) {
    for (; i < to.a; ++i) produce(a(i), i);
  }
  if constexpr (Rule::keeps_only_in_second) {
    for (; j < to.b; ++j) produce(b(j), a_count + j);
  }
  return out;
}

}  // namespace detail::seq
IMPEL_NAMESPACE_END
