// The merge_select primitive (set operations). Baxter's balanced path divides the inputs so that matching keys stay in
// one partition. The workers count the output of each partition, and then write it at the scanned offsets.
#pragma once

#include "../../seq/branchless.hpp"
#include "../../seq/merge.hpp"
#include "../runtime/worker_pool.hpp"
#include "merge_partition.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// Steps through all streams at once, without branches, until one of them reaches the end of either range. Adds the
/// number of matched pairs of keys in each stream to `pairs`.
template <int Streams, class A, class B, class Compare>
void count_pairs(merge_partition* streams, index* pairs, A a, B b, Compare before) {
  for (;;) {
    index steps = streams[0].safe_steps();
    for (int k = 1; k < Streams; ++k) steps = detail::min(steps, streams[k].safe_steps());
    if (steps == 0) return;
    position_pair<index> at[Streams];
    IMPEL_DETAIL_HOST_UNROLL(4)
    for (int k = 0; k < Streams; ++k) at[k] = streams[k].from;
    for (index done = 0; done < steps; ++done) {
      IMPEL_DETAIL_HOST_UNROLL(4)
      for (int k = 0; k < Streams; ++k) {
        auto&& left = a(at[k].a);
        auto&& right = b(at[k].b);
        const bool only_left = before(left, right);
        const bool only_right = before(right, left);
        at[k].a += seq::opaque_int(only_left || !only_right);
        at[k].b += seq::opaque_int(!only_left);
      }
    }
    IMPEL_DETAIL_HOST_UNROLL(4)
    for (int k = 0; k < Streams; ++k) {
      pairs[k] += merge_partition{streams[k].from, at[k]}.size() - steps;
      streams[k].from = at[k];
    }
  }
}

/// Computes the output length of each of the Streams partitions between consecutive `splits`.
template <class Rule, int Streams, class A, class B, class Compare>
void count_outputs(const position_pair<index>* splits, index* lengths, const A& a, const B& b, const Compare& before) {
  merge_partition rest[Streams];
  index pairs[Streams] = {};
  for (int k = 0; k < Streams; ++k) rest[k] = {splits[k], splits[k + 1]};
  if (!merge_partition{splits[0], splits[Streams]}.is_skewed()) cpu::count_pairs<Streams>(rest, pairs, a, b, before);
  for (int k = 0; k < Streams; ++k) {
    if (rest[k].is_skewed()) {
      pairs[k] = seq::merge_select_between<intersection_rule>(rest[k].from, rest[k].to, 0, pairs[k], a, b, before,
                                                              discard{}, discard{});
    } else {
      cpu::count_pairs<1>(rest + k, pairs + k, a, b, before);
    }
    const merge_partition whole{splits[k], splits[k + 1]};
    lengths[k] = (Rule::keeps_only_in_first ? whole.a_size() - pairs[k] : 0) +
                 (Rule::keeps_only_in_second ? whole.b_size() - pairs[k] : 0) + (Rule::keeps_in_both ? pairs[k] : 0);
  }
}

template <class Rule, class A, class B, class Compare, class Sink, class Origins>
index merge_select(const worker_pool& pool, index a_count, const A& a, index b_count, const B& b, const Compare& before,
                   const Sink& sink, const Origins& origins) {
  constexpr int streams = 4;
  const auto write = [&](position_pair<index> from, position_pair<index> to, index out) __attribute__((noinline)) {
    return seq::merge_select_between<Rule>(from, to, a_count, out, A(a), B(b), before, Sink(sink), Origins(origins));
  };
  const range all{0, a_count + b_count};
  const worker_pool workers = pool.for_pass(all.size(), sizeof(value_t<A>));
  if (workers.size() == 1) return write({0, 0}, {a_count, b_count}, 0);

  // Phase 1: partition.
  const int parts = streams * workers.size();
  const scratch_array<position_pair<index>> splits(workers, parts + 1);
  const scratch_array<index> starts(workers, parts + 1);  // Of each partition in the output.
  workers.run([&](int worker) {
    for (int part = streams * worker; part < streams * (worker + 1); ++part) {
      splits[part] = detail::balanced_path(a, a_count, b, b_count, all.part(part, parts).first, before);
    }
  });
  splits[parts] = {a_count, b_count};
  for (int k = 1; k < parts; ++k) {  // Splits can cross if the input is not sorted.
    splits[k] = {detail::clamp(splits[k].a, splits[k - 1].a, a_count),
                 detail::clamp(splits[k].b, splits[k - 1].b, b_count)};
  }

  // Phase 2: count the outputs, and scan the counts.
  workers.run([&](int worker) {
    const int first = streams * worker;
    cpu::count_outputs<Rule, streams>(&splits[first], &starts[first + 1], a, b, before);
  });
  starts[0] = 0;
  for (int k = 1; k <= parts; ++k) starts[k] += starts[k - 1];

  // Phase 3: write the outputs.
  workers.run([&](int worker) {
    for (int k = streams * worker; k < streams * (worker + 1); ++k) write(splits[k], splits[k + 1], starts[k]);
  });
  return starts[parts];
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
