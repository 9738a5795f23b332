// The radix sort of rows that fit in the cache: at most two passes, over as many of the top varying bits as tell most
// rows apart, and then insertion for the few that those bits leave out of order. So a wide key costs no more than a
// narrow one.
#pragma once

#include <cstring>
#include <utility>

#include "../counting_pass.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::seq {

/// The digits of one round: one or two of `width` bits each, from bit `shift` of code - least upwards.
struct digit_plan {
  static constexpr int widest = 11;

  std::uint64_t least;
  int shift = 0;
  int width = 0;
  int passes = 0;
  bool leaves_ties = false;  // whether bits below `shift` vary

  /// `varying` has a bit set wherever two codes differ.
  digit_plan(index rows, std::uint64_t least_code, std::uint64_t greatest_code, std::uint64_t varying)
      : least(least_code) {
    if (varying == 0) return;
    const int top = seq::bit_width(greatest_code - least);
    const int varying_bits = top - __builtin_ctzll(varying);
    const int row_bits = seq::bit_width(static_cast<std::uint64_t>(rows));
    // A pass costs as much for each counter as for each row.
    passes = varying_bits <= detail::min(row_bits, widest) || row_bits < 8 ? 1 : 2;
    const int affordable = passes == 1 ? row_bits + 1 : (row_bits + 4) / 2;
    const int exact = detail::divide_up(varying_bits, passes);
    width = detail::min(exact <= affordable + 1 ? exact : affordable, widest);
    shift = detail::max(top - passes * width, top - varying_bits);
    leaves_ties = passes * width < varying_bits;
  }
};

/// `Encoder` gives the code of a Row. `Surroundings` prefetches a step of rows, as passes.hpp shows.
template <class Row, class Encoder, class Surroundings>
class in_cache_sorter {
  using bits = typename Encoder::bits;
  using counter = std::uint32_t;
  using digit_table = counter[1 << digit_plan::widest];
  static constexpr index longest_insertion = 16;

 public:
  in_cache_sorter(const Encoder& encode, const Surroundings& around) : encode_(encode), around_(around) {}

  /// Sorts n rows with the help of as many spare ones. Returns `rows` or `spare`, whichever holds the result.
  __attribute__((noinline)) Row* sort(Row* rows, Row* spare, index n) const {
    digit_plan plan(0, 0, 0, 0);
    if (n > longest_insertion) {
      plan = summarize(rows, n);
      distribute(rows, spare, n, plan);
      if (plan.passes == 1) std::swap(rows, spare);
      if (!plan.leaves_ties) return rows;
    }
    settle_ties(rows, spare, n, plan);
    return rows;
  }

 private:
  digit_plan summarize(const Row* rows, index n) const {
    const bits first = encode_(rows[0]);
    bits least = first;
    bits greatest = first;
    bits varying = 0;
    for (index i = 0; i < n; ++i) {
      const bits code = encode_(rows[i]);
      least = detail::min(least, code);
      greatest = detail::max(greatest, code);
      varying |= code ^ first;
    }
    return {n, least, greatest, varying};
  }

  /// Leaves where each digit's rows start, for each pass.
  __attribute__((noinline)) void count(const Row* rows, index n, digit_plan plan, digit_table (&starts)[2]) const {
    constexpr int batch = sizeof(Row) <= 8 ? 64 : 8;  // the digits of narrow rows are worked out in vectors
    const Encoder encode = encode_;
    const auto least = static_cast<bits>(plan.least);
    const counter mask = (counter{1} << plan.width) - 1;
    const auto digits_at = [&](index i) {
      return static_cast<counter>(static_cast<bits>(encode(rows[i]) - least) >> plan.shift);
    };
    const auto tally = [&](counter low, counter high) {
      ++starts[0][low];
      if (plan.passes == 2) ++starts[1][high];
    };
    for (int pass = 0; pass < plan.passes; ++pass) std::memset(starts[pass], 0, sizeof(counter) << plan.width);
    index i = 0;
    for (; n - i >= batch; i += batch) {
      std::uint16_t low[batch];
      std::uint16_t high[batch];
      for (int k = 0; k < batch; ++k) {
        const counter digits = digits_at(i + k);
        low[k] = static_cast<std::uint16_t>(digits & mask);
        high[k] = static_cast<std::uint16_t>(digits >> plan.width);
      }
      IMPEL_DETAIL_HOST_UNROLL(8)
      for (int k = 0; k < batch; ++k) tally(low[k], high[k]);
    }
    for (; i < n; ++i) tally(digits_at(i) & mask, digits_at(i) >> plan.width);
    for (int pass = 0; pass < plan.passes; ++pass) {
      for (counter digit = 0, total = 0; digit <= mask; ++digit) total += std::exchange(starts[pass][digit], total);
    }
  }

  __attribute__((noinline)) void distribute(Row* from, Row* to, index n, digit_plan plan) const {
    if (plan.passes == 0) return;
    const Encoder encode = encode_;
    const auto least = static_cast<bits>(plan.least);
    const counter mask = (counter{1} << plan.width) - 1;
    const Surroundings around = around_;
    digit_table next[2];
    count(from, n, plan, next);
    for (int pass = 0; pass < plan.passes; ++pass, plan.shift += plan.width) {
      const auto digit_at = [&](index i) { return static_cast<bits>(encode(from[i]) - least) >> plan.shift & mask; };
      const auto fetch = [&](index i) {
        if (pass == 0) around.fetch_destination(i);
        if (pass == plan.passes - 1) around.fetch_next_bucket(i);
      };
      seq::bin_rows({0, n}, next[pass], fetch, digit_at, [&](index i, index place) {
        // Stores that miss the first-level cache are served one at a time, and prefetches together (Emerald Rapids).
        if constexpr (sizeof(Row) > 4) __builtin_prefetch(to + place, 1);
        to[place] = from[i];
      });
      std::swap(from, to);
    }
  }

  /// Finishes rows that are in order by the digits of `plan`.
  void settle_ties(Row* rows, Row* spare, index n, const digit_plan& plan) const {
    const Encoder encode = encode_;
    bits greatest = 0;
    for (index i = 0; i < n; ++i) {
      const bits code = encode(rows[i]);
      if (__builtin_expect(code >= greatest, 1)) {
        greatest = code;
      } else if (i < longest_insertion || code >= encode(rows[i - longest_insertion])) {
        const Row row = rows[i];
        index at = i;
        do {
          rows[at] = rows[at - 1];
          --at;
        } while (at > 0 && code < encode(rows[at - 1]));
        rows[at] = row;
      } else {
        i = sort_tie_at(i, rows, spare, n, plan) - 1;
        greatest = encode(rows[i]);
      }
    }
  }

  /// Sorts the rows around i that have its digits, and returns their end.
  index sort_tie_at(index i, Row* rows, Row* spare, index n, const digit_plan& plan) const {
    const auto digits_at = [&](index k) { return (encode_(rows[k]) - plan.least) >> plan.shift; };
    const std::uint64_t digits = digits_at(i);
    range tie{i, i + 1};
    while (tie.first > 0 && digits_at(tie.first - 1) == digits) --tie.first;
    while (tie.last < n && digits_at(tie.last) == digits) ++tie.last;
    if (sort(rows + tie.first, spare, tie.size()) == spare) {
      std::memcpy(rows + tie.first, spare, static_cast<std::size_t>(tie.size()) * sizeof(Row));
    }
    return tie.last;
  }

  Encoder encode_;
  Surroundings around_;
};

}  // namespace detail::seq
IMPEL_NAMESPACE_END
