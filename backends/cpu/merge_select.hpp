// merge_select: workers count the output between two cuts of the balanced path, and then write it.
#pragma once

#include "../seq/merge.hpp"
#include "team.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// The length of what seq::merge_select_between would write, found with no branch on the data.
template <class Rule, class A, class B, class Compare>
index count_between(cut<index> from, cut<index> to, A a, B b, Compare before) {
  index i = from.a;
  index j = from.b;
  index pairs = 0;
  while (i < to.a && j < to.b) {
    auto&& left = a(i);
    auto&& right = b(j);
    const index only_left = before(left, right) ? 1 : 0;
    const index only_right = (before(right, left) ? 1 : 0) & ~only_left;
    pairs += 1 - only_left - only_right;
    i += 1 - only_right;
    j += 1 - only_left;
  }
  return (Rule::keeps_only_in_first ? to.a - from.a - pairs : 0) +
         (Rule::keeps_only_in_second ? to.b - from.b - pairs : 0) + (Rule::keeps_in_both ? pairs : 0);
}

template <class Rule, class A, class B, class Compare, class Sink, class Origins>
index merge_select(const team& everyone, index a_count, const A& a, index b_count, const B& b, const Compare& before,
                   const Sink& sink, const Origins& origins) {
  struct boundary {
    cut<index> at;
    index out;
  };
  const index n = a_count + b_count;
  const team workers = everyone.for_pass(n, sizeof(value_t<A>));
  const int last = workers.size() - 1;
  const scratch_array<boundary> starts(workers, workers.size() + 1);
  starts[0] = {{0, 0}, 0};
  starts[last + 1] = {{a_count, b_count}, 0};

  workers.run(last, [&](int task) {
    starts[task + 1].at = detail::balanced_path(a, a_count, b, b_count, range{0, n}.part(task, last + 1).last, before);
  });
  for (int k = 1; k <= last; ++k) {  // cuts can cross if the input is not sorted
    starts[k].at = {detail::clamped(starts[k].at.a, starts[k - 1].at.a, a_count),
                    detail::clamped(starts[k].at.b, starts[k - 1].at.b, b_count)};
  }
  // Nothing follows the last stretch, so it needs no count.
  workers.run(last, [&](int task) {
    starts[task + 1].out = cpu::count_between<Rule>(starts[task].at, starts[task + 1].at, a, b, before);
  });
  for (int k = 1; k <= last; ++k) starts[k].out += starts[k - 1].out;

  workers.run([&](int worker) {
    const index end = seq::merge_select_between<Rule>(starts[worker].at, starts[worker + 1].at, a_count,
                                                      starts[worker].out, A(a), B(b), before, Sink(sink), origins);
    if (worker == last) starts[last + 1].out = end;
  });
  return starts[last + 1].out;
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
