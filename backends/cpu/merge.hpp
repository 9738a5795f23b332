// merge: each worker takes the stretch between two cuts of the merge path.
#pragma once

#include "../seq/branchless.hpp"
#include "../seq/merge.hpp"
#include "team.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

struct stretch {
  cut<index> from;
  cut<index> to;

  index a_left() const { return to.a - from.a; }
  index b_left() const { return to.b - from.b; }
  index size() const { return a_left() + b_left(); }

  /// The part that the first `outputs` elements can come from.
  stretch first(index outputs) const {
    return {from, {detail::smaller(to.a, from.a + outputs), detail::smaller(to.b, from.b + outputs)}};
  }
};

/// The cut after `outputs` elements of a stretch. It lies inside the stretch, whatever the comparator says.
template <class A, class B, class Compare>
__attribute__((noinline)) cut<index> cut_within(stretch whole, index outputs, const A& a, const B& b,
                                                const Compare& before) {
  const index from_a = detail::merge_path(shifted<A>{a, whole.from.a}, whole.a_left(), shifted<B>{b, whole.from.b},
                                          whole.b_left(), outputs, before);
  return {whole.from.a + from_a, whole.from.b + outputs - from_a};
}

/// One of `parts` stretches, found by halving, so that they never cross even if the input is not sorted.
template <class A, class B, class Compare>
stretch part_of(stretch whole, int part, int parts, const A& a, const B& b, const Compare& before) {
  while (parts > 1) {
    const int half = parts / 2;
    const cut<index> middle = cpu::cut_within(whole, range{0, whole.size()}.part(half, parts).first, a, b, before);
    if (part < half) {
      whole.to = middle;
      parts = half;
    } else {
      whole.from = middle;
      part -= half;
      parts -= half;
    }
  }
  return whole;
}

/// Whether choosing between an element of each costs less than a mispredicted branch.
template <class A, class B>
inline constexpr bool merges_without_branches_v =
    std::is_same_v<value_t<A>, value_t<B>> && is_bytewise_v<value_t<A>> && sizeof(value_t<A>) <= 16;

/// Merges with no branch on the data. Each step waits on the one before, so several stretches advance together.
template <class A, class B, class Compare, class Sink, class Origins>
struct interleaved_merger {
  index a_count;
  A a;
  B b;
  Compare before;
  Sink sink;
  Origins origins;

  __attribute__((flatten)) void merge(stretch whole) const {
    constexpr int lanes = 4;
    constexpr index block = 4096;  // short, so that the lanes stay alike where the inputs interleave unevenly
    const interleaved_merger local = *this;
    while (whole.a_left() > 0 && whole.b_left() > 0 && whole.size() >= 64) {
      stretch lane[lanes];
      const index length = detail::smaller(whole.size() / lanes, block);
      for (stretch& next : lane) {
        next = {whole.from, cpu::cut_within(whole.first(length), length, a, b, before)};
        whole.from = next.to;
      }
      local.advance(lane[0], lane[1], lane[2], lane[3]);
      for (const stretch& rest : lane) finish(rest);
    }
    finish(whole);
  }

 private:
  void advance(stretch& first, stretch& second, stretch& third, stretch& fourth) const {
    const auto safe_steps = [](const stretch& lane) { return detail::smaller(lane.a_left(), lane.b_left()); };
    for (;;) {
      index steps = detail::smaller(detail::smaller(safe_steps(first), safe_steps(second)),
                                    detail::smaller(safe_steps(third), safe_steps(fourth)));
      if (steps < 4) return;
      for (; steps > 0; --steps) {
        step(first.from);
        step(second.from);
        step(third.from);
        step(fourth.from);
      }
    }
  }

  void step(cut<index>& at) const {
    using T = value_t<A>;
    T left = a(at.a);
    T right = b(at.b);
    const index taken_from_b = seq::as_number(before(right, left));
    const bool from_b = taken_from_b != 0;
    T chosen = seq::choose(from_b, right, left);
    sink(at.a + at.b, chosen);
    origins(at.a + at.b, seq::choose(from_b, a_count + at.b, at.a));
    at.a += 1 - taken_from_b;
    at.b += taken_from_b;
  }

  __attribute__((noinline)) void finish(stretch rest) const {
    const interleaved_merger local = *this;
    seq::merge_between(rest.from, rest.to, a_count, local.a, local.b, before, local.sink, local.origins);
  }
};

template <class A, class B, class Compare, class Sink, class Origins>
void merge(const team& everyone, index a_count, const A& a, index b_count, const B& b, const Compare& before,
           const Sink& sink, const Origins& origins) {
  const team workers = everyone.for_pass(2 * (a_count + b_count), sizeof(value_t<A>));
  workers.run([&](int worker) {
    const stretch mine = cpu::part_of({{0, 0}, {a_count, b_count}}, worker, workers.size(), a, b, before);
    if constexpr (merges_without_branches_v<A, B>) {
      interleaved_merger<A, B, Compare, Sink, Origins>{a_count, a, b, before, sink, origins}.merge(mine);
    } else {
      seq::merge_between(mine.from, mine.to, a_count, a, b, before, sink, origins);
    }
  });
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
