// merge_select: workers count the output between cuts of the balanced path, and then write it.
#pragma once

#include "../../seq/branchless.hpp"
#include "../../seq/merge.hpp"
#include "../runtime/worker_pool.hpp"
#include "merge_partition.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// Takes the steps of seq::merge_select_between in all lanes at once, with no branch on the data, until one of them
/// runs out of either range. Adds the steps that matched two keys to `pairs`.
template <int Lanes, class A, class B, class Compare>
void count_pairs(stretch* lanes, index* pairs, A a, B b, Compare before) {
  for (;;) {
    index steps = lanes[0].safe_steps();
    for (int k = 1; k < Lanes; ++k) steps = detail::min(steps, lanes[k].safe_steps());
    if (steps == 0) return;
    cut<index> at[Lanes];
    IMPEL_DETAIL_HOST_UNROLL(4)
    for (int k = 0; k < Lanes; ++k) at[k] = lanes[k].from;
    for (index done = 0; done < steps; ++done) {
      IMPEL_DETAIL_HOST_UNROLL(4)
      for (int k = 0; k < Lanes; ++k) {
        auto&& left = a(at[k].a);
        auto&& right = b(at[k].b);
        const bool only_left = before(left, right);
        const bool only_right = before(right, left);
        at[k].a += seq::as_number(only_left || !only_right);
        at[k].b += seq::as_number(!only_left);
      }
    }
    IMPEL_DETAIL_HOST_UNROLL(4)
    for (int k = 0; k < Lanes; ++k) {
      pairs[k] += stretch{lanes[k].from, at[k]}.size() - steps;
      lanes[k].from = at[k];
    }
  }
}

/// The lengths of what seq::merge_select_between would write between each of Lanes + 1 cuts and the next.
template <class Rule, int Lanes, class A, class B, class Compare>
void count_outputs(const cut<index>* cuts, index* lengths, const A& a, const B& b, const Compare& before) {
  stretch rest[Lanes];
  index pairs[Lanes] = {};
  for (int k = 0; k < Lanes; ++k) rest[k] = {cuts[k], cuts[k + 1]};
  if (!stretch{cuts[0], cuts[Lanes]}.is_lopsided()) cpu::count_pairs<Lanes>(rest, pairs, a, b, before);
  for (int k = 0; k < Lanes; ++k) {
    if (rest[k].is_lopsided()) {
      pairs[k] = seq::merge_select_between<intersection_rule>(rest[k].from, rest[k].to, 0, pairs[k], a, b, before,
                                                              discard{}, discard{});
    } else {
      cpu::count_pairs<1>(rest + k, pairs + k, a, b, before);
    }
    const stretch whole{cuts[k], cuts[k + 1]};
    lengths[k] = (Rule::keeps_only_in_first ? whole.a_left() - pairs[k] : 0) +
                 (Rule::keeps_only_in_second ? whole.b_left() - pairs[k] : 0) + (Rule::keeps_in_both ? pairs[k] : 0);
  }
}

template <class Rule, class A, class B, class Compare, class Sink, class Origins>
index merge_select(const worker_pool& everyone, index a_count, const A& a, index b_count, const B& b,
                   const Compare& before, const Sink& sink, const Origins& origins) {
  constexpr int lanes = 4;
  const auto write = [&](cut<index> from, cut<index> to, index out) __attribute__((noinline)) {
    return seq::merge_select_between<Rule>(from, to, a_count, out, A(a), B(b), before, Sink(sink), Origins(origins));
  };
  const range all{0, a_count + b_count};
  const worker_pool workers = everyone.for_pass(all.size(), sizeof(value_t<A>));
  if (workers.size() == 1) return write({0, 0}, {a_count, b_count}, 0);

  const int parts = lanes * workers.size();
  const scratch_array<cut<index>> cuts(workers, parts + 1);
  const scratch_array<index> starts(workers, parts + 1);  // in the output
  workers.run([&](int worker) {
    for (int part = lanes * worker; part < lanes * (worker + 1); ++part) {
      cuts[part] = detail::balanced_path(a, a_count, b, b_count, all.part(part, parts).first, before);
    }
  });
  cuts[parts] = {a_count, b_count};
  for (int k = 1; k < parts; ++k) {  // cuts can cross if the input is not sorted
    cuts[k] = {detail::clamp(cuts[k].a, cuts[k - 1].a, a_count), detail::clamp(cuts[k].b, cuts[k - 1].b, b_count)};
  }
  workers.run([&](int worker) {
    const int first = lanes * worker;
    cpu::count_outputs<Rule, lanes>(&cuts[first], &starts[first + 1], a, b, before);
  });
  starts[0] = 0;
  for (int k = 1; k <= parts; ++k) starts[k] += starts[k - 1];

  workers.run([&](int worker) {
    for (int k = lanes * worker; k < lanes * (worker + 1); ++k) write(cuts[k], cuts[k + 1], starts[k]);
  });
  return starts[parts];
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
