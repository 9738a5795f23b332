// Merges and small sorts of rows in columns, from one copy of the columns into another, with no branch on the data.
// Whatever the comparator answers, each reads and writes only its own rows, and moves every one of them exactly once.
//
// A comparator with a tolerance, or one that meets a NaN, leaves a few rows out of place in each run. So no shortcut
// rests on one row, and a merge that such a row has led astray is done again in a way that steps over it.
#pragma once

#include <cstdint>
#include <cstring>

#include "../../../base/columns.hpp"
#include "../../../base/merge_path.hpp"
#include "../../branchless.hpp"
#include "../../range.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::seq {

template <class Keys, class Values>
struct key_value_arrays {
  Keys keys;
  Values values;

  static key_value_arrays take(arena& memory, const key_value_arrays& like, index n) {
    return {memory.take_like(like.keys, n), memory.take_like(like.values, n)};
  }

  key_value_arrays from(index first) const {
    const auto advance = [first](auto*& column) { column += first; };
    return {detail::repointed(keys, advance), detail::repointed(values, advance)};
  }

  void set(index at, const key_value_arrays& source, index i) const {
    const auto copy = [&](auto* to, const auto* from) {
      std::memmove(static_cast<void*>(to + at), static_cast<const void*>(from + i), sizeof(*to));
    };
    detail::for_each_column(copy, keys, source.keys);
    detail::for_each_column(copy, values, source.values);
  }

  __attribute__((noinline)) void set(index at, const key_value_arrays& source, range rows) const {
    const auto copy = [&](auto* to, const auto* from) {
      std::memmove(static_cast<void*>(to + at), static_cast<const void*>(from + rows.first),
                   static_cast<std::size_t>(rows.size()) * sizeof(*to));
    };
    detail::for_each_column(copy, keys, source.keys);
    detail::for_each_column(copy, values, source.values);
  }
};

/// Two sorted ranges, and the position from which their merge is written.
struct merge_task {
  range a;
  range b;
  index out;

  index size() const { return a.size() + b.size(); }
};

template <class Rows, class Compare>
struct run_merger {
  /// The most rows that are sorted from the bottom up.
  static constexpr index leaf = 256;

  Rows from;
  Rows to;
  Compare before;

  bool precedes(index i, index j) const {
    auto&& left = from.keys(i);
    auto&& right = from.keys(j);
    return before(left, right);
  }

  /// Takes the part of `task` that makes its first `outputs` rows off it.
  __attribute__((noinline)) merge_task split_off(merge_task& task, index outputs) const {
    const index from_a = detail::checked_merge_path(shifted<indices>{{}, task.a.first}, task.a.size(),
                                                    shifted<indices>{{}, task.b.first}, task.b.size(), outputs,
                                                    [this](index i, index j) { return precedes(i, j); });
    const merge_task head{
        {task.a.first, task.a.first + from_a}, {task.b.first, task.b.first + outputs - from_a}, task.out};
    task = {{head.a.last, task.a.last}, {head.b.last, task.b.last}, task.out + outputs};
    return head;
  }

  /// Merges in blocks, so that a stretch which comes from one side alone costs only a copy.
  void merge(merge_task task) const {
    constexpr index block = 2048;
    if (task.a.size() > 0 && task.b.size() > 0) {
      if (lie_apart(task.a, task.b, [this](index a, index b) { return !precedes(b, a); })) return concatenate(task);
      if (lie_apart(task.b, task.a, [this](index b, index a) { return precedes(b, a); })) {
        return concatenate({task.b, task.a, task.out});
      }
    }
    while (task.size() > 2 * block) merge_block(split_off(task, block));
    merge_block(task);
  }

  /// Merges each pair of runs of `width` rows.
  __attribute__((noinline, flatten)) void merge_pairs(range rows, index width) const {
    const run_merger local = *this;
    for (; rows.size() >= 2 * width; rows.first += 2 * width) {
      const merge_task whole{
          {rows.first, rows.first + width}, {rows.first + width, rows.first + 2 * width}, rows.first};
      merge_task rest = whole;
      local.take_from_both_ends(rest, width);
      if (rest.a.size() != 0) merge_past_outliers(whole);
    }
    const index middle = detail::min(rows.first + width, rows.last);
    if (rows.size() > 0) merge_block({{rows.first, middle}, {middle, rows.last}, rows.first});
  }

  /// Copies rows in reverse, each run of ties as it stands, for as long as that sorts them. Returns whether it did.
  __attribute__((noinline, flatten)) bool copy_if_descending(range rows) const {
    const run_merger local = *this;
    for (index first = rows.first, last = 0; first < rows.last;) {
      for (last = first + 1; last < rows.last && !local.precedes(last, last - 1); ++last) {
        if (local.precedes(last - 1, last)) return false;
      }
      for (index out = rows.first + rows.last - last; first < last;) local.to.set(out++, local.from, first++);
    }
    return true;
  }

  /// Whether a row belongs before one that is several places ahead of it, looking at every `stride`-th. Near neighbours
  /// are not compared, since a tolerance swaps those and does no harm.
  __attribute__((noinline, flatten)) bool has_outliers(range rows, index stride) const {
    const index distance = stride + 3;
    const run_merger local = *this;
    unsigned found = 0;
    for (index i = rows.first + distance; i < rows.last; i += stride)
      found |= local.precedes(i, i - distance) ? 1U : 0U;
    return found != 0;
  }

  /// Sorts at most `leaf` rows by how many others precede each. That is slow, but a NaN displaces no row but its own.
  __attribute__((noinline, cold)) void sort_by_rank(range rows) const {
    std::uint16_t ranks[leaf] = {};
    std::uint16_t starts[leaf + 1] = {};
    for (index i = 0; i < rows.size(); ++i) {
      for (index j = i + 1; j < rows.size(); ++j) ++ranks[precedes(rows.first + j, rows.first + i) ? i : j];
      ++starts[ranks[i] + 1];
    }
    for (index rank = 1; rank < rows.size(); ++rank) starts[rank] += starts[rank - 1];
    for (index i = 0; i < rows.size(); ++i) to.set(rows.first + starts[ranks[i]]++, from, rows.first + i);
  }

  void copy(range rows) const { to.set(rows.first, from, rows); }

  /// What is left of a merge of adjacent runs without the rows that are already in their places.
  __attribute__((noinline)) merge_task overlap_of(const merge_task& task) const {
    if (task.b.size() == 0) return {};
    const index first =
        detail::first_failure(task.a.first, task.a.last, [&](index i) { return !precedes(task.b.first, i); });
    const index last =
        detail::first_failure(task.b.first, task.b.last, [&](index i) { return precedes(i, task.a.last - 1); });
    if (last - first > task.size() * 3 / 4) return task;  // too little to save
    // Each search rests on one row. If that is out of place, they miss rows that have to change runs.
    merge_task rest = task;
    const index crossing = split_off(rest, task.a.size()).b.size();
    if (task.a.last - first < crossing || last - task.b.first < crossing) return task;
    return {{first, task.a.last}, {task.b.first, last}, first};
  }

 private:
  /// Whether all of one sorted range goes before all of another. The nearest rows decide, and others must agree.
  template <class InOrder>
  static bool lie_apart(range low, range high, const InOrder& in_order) {
    for (index depth = 0; depth < low.size() || depth < high.size(); depth = 2 * depth + 1) {
      const index left = detail::max(low.last - 1 - depth, low.first);
      if (!in_order(left, detail::min(high.first + depth, high.last - 1))) return false;
    }
    return true;
  }

  __attribute__((noinline)) void concatenate(const merge_task& task) const {
    to.set(task.out, from, task.a);
    to.set(task.out + task.a.size(), from, task.b);
  }

  __attribute__((noinline, flatten)) void merge_block(const merge_task& whole) const {
    const run_merger local = *this;
    merge_task rest = whole;
    for (index steps = 0; (steps = detail::min(rest.a.size(), rest.b.size())) > 0;) {
      local.take_from_both_ends(rest, steps);
    }
    // Under a strict weak order, the two ends take no row twice, and leave none out of place.
    if (rest.a.size() < 0 || rest.b.size() < 0) return merge_past_outliers(whole);
    concatenate(rest);
    const range merged{whole.out, whole.out + whole.size()};
    if (run_merger{to, from, before}.has_outliers(merged, 16)) merge_past_outliers(whole);
  }

  /// A plain merge from front to back, which carries misplaced rows along and misplaces few others.
  __attribute__((noinline, cold)) void merge_past_outliers(merge_task task) const {
    while (task.a.size() > 0 && task.b.size() > 0) {
      const index a = task.a.first;
      const index b = task.b.first;
      const bool from_b = precedes(b, a) || (!precedes(a, b) && holds_up_its_run(task.b, a));
      to.set(task.out++, from, from_b ? task.b.first++ : task.a.first++);
    }
    concatenate(task);
  }

  /// A NaN ties with every row, so at the head of the second run it would wait for all of the first. It shows in that
  /// the rows behind it would not have to wait.
  bool holds_up_its_run(range run, index rival) const {
    constexpr index reach = 8;  // past a few NaNs in a row
    const auto would_go = [&](index depth) { return precedes(detail::min(run.first + depth, run.last - 1), rival); };
    return would_go(1) || would_go(reach);
  }

  /// Each step waits on the one before, so two chains of steps run side by side: the least rows and the greatest.
  /// Neither range may be shorter than `steps`.
  void take_from_both_ends(merge_task& task, index steps) const {
    index front = task.out;
    index back = task.out + task.size() - 1;
    index a_front = task.a.first;
    index b_front = task.b.first;
    index a_back = task.a.last - 1;
    index b_back = task.b.last - 1;
    for (const index stop = front + steps; front < stop; ++front, --back) {
      const index b_leads = seq::as_number(precedes(b_front, a_front));
      to.set(front, from, a_front + ((b_front - a_front) & -b_leads));
      b_front += b_leads;
      a_front += b_leads ^ 1;

      const index a_trails = seq::as_number(precedes(b_back, a_back));
      to.set(back, from, b_back + ((a_back - b_back) & -a_trails));
      a_back -= a_trails;
      b_back -= a_trails ^ 1;
    }
    task = {{a_front, a_back + 1}, {b_front, b_back + 1}, front};
  }
};

}  // namespace detail::seq
IMPEL_NAMESPACE_END
