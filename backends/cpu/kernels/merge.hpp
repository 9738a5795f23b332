// merge: each worker takes the stretch between two cuts of the merge path.
#pragma once

#include "../../seq/branchless.hpp"
#include "../../seq/merge.hpp"
#include "bitmask.hpp"
#include "merge_partition.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// The cut after `outputs` elements of a stretch. It lies inside the stretch, whatever the comparator says.
template <class A, class B, class Compare>
__attribute__((noinline)) cut<index> cut_within(stretch whole, index outputs, const A& a, const B& b,
                                                const Compare& before) {
  const index from_a = detail::merge_path(shifted<A>{a, whole.from.a}, whole.a_left(), shifted<B>{b, whole.from.b},
                                          whole.b_left(), outputs, before);
  return {whole.from.a + from_a, whole.from.b + outputs - from_a};
}

/// Takes the first `outputs` elements off a stretch.
template <class A, class B, class Compare>
stretch take_first(stretch& whole, index outputs, const A& a, const B& b, const Compare& before) {
  const stretch taken{whole.from, cpu::cut_within(whole.first(outputs), outputs, a, b, before)};
  whole.from = taken.to;
  return taken;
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

/// Few, so that the lanes stay alike where the inputs interleave unevenly.
inline constexpr index most_interleaved = 16 << 10;

/// The `origins` of a merge that only notes which range each output came from, counting from output `first`.
struct noted_sides {
  unsigned char* is_from_b;
  index first;
  index a_count;

  void operator()(index i, index origin) const { is_from_b[i - first] = origin >= a_count ? 1 : 0; }
};

/// Merges with no branch on the data. Each step waits on the one before, so several stretches advance together.
template <class A, class B, class Compare, class Sink, class Origins>
struct interleaved_merger {
  index a_count;
  A a;
  B b;
  Compare before;
  Sink sink;
  Origins origins;  // noted_sides or nowhere

  __attribute__((flatten)) void merge(stretch whole) const {
    constexpr int lanes = 4;
    const index length = whole.size() / lanes;
    stretch lane[lanes];
    for (int k = 0; k + 1 < lanes; ++k) lane[k] = cpu::take_first(whole, length, a, b, before);
    lane[lanes - 1] = whole;
    interleaved_merger(*this).advance(lane[0], lane[1], lane[2], lane[3]);
    for (const stretch& rest : lane) finish(rest);
  }

 private:
  /// Where a step writes follows from the count of steps alone, so no store's address waits for a comparison.
  struct cursor {
    index out;
    index b;

    cursor(const cut<index>& start) : out(start.a + start.b), b(start.b) {}  // NOLINT(google-explicit-constructor)
    cut<index> after(index steps) const { return {out + steps - b, b}; }
  };

  void advance(stretch& first, stretch& second, stretch& third, stretch& fourth) const {
    for (;;) {
      index steps = detail::min(detail::min(first.safe_steps(), second.safe_steps()),
                                detail::min(third.safe_steps(), fourth.safe_steps()));
      if (steps < 4) return;
      cursor at[] = {first.from, second.from, third.from, fourth.from};
      for (index done = 0; done < steps; ++done) {
        step(at[0], done);
        step(at[1], done);
        step(at[2], done);
        step(at[3], done);
      }
      first.from = at[0].after(steps);
      second.from = at[1].after(steps);
      third.from = at[2].after(steps);
      fourth.from = at[3].after(steps);
    }
  }

  void step(cursor& at, index done) const {
    using T = value_t<A>;
    const cut<index> from = at.after(done);
    T left = a(from.a);
    T right = b(from.b);
    const index taken_from_b = seq::as_number(before(right, left));
    T chosen = seq::choose(taken_from_b != 0, right, left);
    sink(at.out + done, chosen);
    if constexpr (!is_discard_v<Origins>) {
      origins.is_from_b[at.out + done - origins.first] = static_cast<unsigned char>(taken_from_b);
    }
    at.b += taken_from_b;
  }

  __attribute__((noinline)) void finish(stretch rest) const {
    const interleaved_merger local = *this;
    seq::merge_between(rest.from, rest.to, a_count, local.a, local.b, before, local.sink, local.origins);
  }
};

/// Values follow in loops of their own, which read two streams where the lanes would read eight. `is_from_b` is
/// padded to whole words.
template <class Origins>
void replay(stretch done, const unsigned char* is_from_b, index a_count, Origins origins) {
  const range outputs{done.from.a + done.from.b, done.to.a + done.to.b};
  const auto ask_nothing = [](index /*i*/) {};
  index a = done.from.a;
  index b = a_count + done.from.b;
  for (index first = outputs.first; first < outputs.last; first += marks_per_word) {
    const mark_word word = cpu::pack_marks(is_from_b + (first - outputs.first));
    const range part{first, detail::min(first + marks_per_word, outputs.last)};
    cpu::for_each_marked<marks::clear>(part, &word, ask_nothing, [&](index i) { origins(i, a++); });
    cpu::for_each_marked<marks::set>(part, &word, ask_nothing, [&](index i) { origins(i, b++); });
  }
}

template <class A, class B, class Compare, class Sink, class Origins>
void merge_without_branches(stretch part, index a_count, const A& a, const B& b, const Compare& before,
                            const Sink& sink, const Origins& origins) {
  if constexpr (is_discard_v<Origins>) {
    interleaved_merger<A, B, Compare, Sink, discard>{a_count, a, b, before, sink, {}}.merge(part);
  } else {
    unsigned char is_from_b[most_interleaved + marks_per_word];
    std::memset(is_from_b + part.size(), 0, marks_per_word);
    const noted_sides sides{is_from_b, part.from.a + part.from.b, a_count};
    interleaved_merger<A, B, Compare, Sink, noted_sides>{a_count, a, b, before, sink, sides}.merge(part);
    cpu::replay(part, is_from_b, a_count, origins);
  }
}

template <class A, class B, class Compare, class Sink, class Origins>
void merge(const worker_pool& everyone, index a_count, const A& a, index b_count, const B& b, const Compare& before,
           const Sink& sink, const Origins& origins) {
  const worker_pool workers = everyone.for_pass(2 * (a_count + b_count), sizeof(value_t<A>));
  workers.run([&](int worker) {
    stretch mine = cpu::part_of({{0, 0}, {a_count, b_count}}, worker, workers.size(), a, b, before);
    while (mine.size() > 0) {
      const stretch part = cpu::take_first(mine, detail::min(mine.size(), most_interleaved), a, b, before);
      if constexpr (merges_without_branches_v<A, B>) {
        if (part.size() >= 64 && !part.is_lopsided()) {
          cpu::merge_without_branches(part, a_count, a, b, before, sink, origins);
          continue;
        }
      }
      seq::merge_between(part.from, part.to, a_count, A(a), B(b), before, Sink(sink), Origins(origins));
    }
  });
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
