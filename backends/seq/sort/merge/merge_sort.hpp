// The comparison sort on one thread: a merge sort, depth first so that the lower levels stay in the cache.
#pragma once

#include "../../host_memory.hpp"
#include "nearly_sorted.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::seq {

/// The two places where a row can be.
enum class side { home, spare };

inline side opposite(side of) { return of == side::home ? side::spare : side::home; }

template <class Rows, class Compare>
struct merge_sorter {
  Rows home;
  Rows spare;
  Compare before;

  run_merger<Rows, Compare> into(side target) const {
    return {target == side::home ? spare : home, target == side::home ? home : spare, before};
  }

  /// Sorts rows that are at home, and leaves them there.
  __attribute__((noinline)) void sort(range rows) const {
    constexpr index fewest_filtered = 64;
    if (rows.size() >= fewest_filtered) {
      const Rows strays = spare.from(rows.first);
      stray_filter<Rows, Compare> filter(home.from(rows.first), strays, rows.size(), before);
      const bool is_nearly_sorted = filter.take_out();
      for (const range kind : {filter.highs(), filter.lows()}) {
        merge_sorter{strays, strays.from(kind.size()), before}.sort_into(side::home, kind);
      }
      filter.put_back();
      if (is_nearly_sorted) return;
    }
    sort_into(side::home, rows);
  }

  /// Sorts rows that are at home, with no regard for any order that they have.
  __attribute__((noinline)) void sort_into(side target, range rows) const {
    constexpr index leaf = run_merger<Rows, Compare>::leaf;
    if (rows.size() > leaf) {
      // Whole leaves sort fastest. But no run may be much shorter than its partner, which a NaN could then pass whole.
      const index unit = rows.size() < leaf * 3 / 2 ? leaf / 2 : leaf;
      const index middle = rows.first + (rows.size() + unit) / (2 * unit) * unit;
      sort_into(seq::opposite(target), {rows.first, middle});
      sort_into(seq::opposite(target), {middle, rows.last});
      return into(target).merge({{rows.first, middle}, {middle, rows.last}, rows.first});
    }
    const bool was_descending = into(side::spare).copy_if_descending(rows);
    side current = was_descending ? side::spare : side::home;
    for (index width = 1; width < rows.size() && !was_descending; width *= 2) {
      current = seq::opposite(current);
      into(current).merge_pairs(rows, width);
    }
    // A row that a bad comparator has misplaced in a short run would mislead every merge above.
    if (!was_descending && into(seq::opposite(current)).has_outliers(rows, 1)) {
      current = seq::opposite(current);
      into(current).sort_by_rank(rows);
    }
    if (current != target) into(target).copy(rows);
  }
};

/// The spare rows of a sort.
template <class Rows>
class spare_rows {
 public:
  spare_rows(const host_memory& memory, const Rows& like, index n) {
    // Columns that lay a power of two apart would keep meeting in the same sets of the cache.
    const index staggered = n + detail::min<index>(n / 16, 272);
    arena measure;
    Rows::take(measure, like, staggered);
    block_ = memory.scratch(measure.used());
    arena room(block_.data());
    rows_ = Rows::take(room, like, staggered);
  }

  const Rows& get() const { return rows_; }

 private:
  scratch_block block_;
  Rows rows_{};
};

template <class Keys, class Values, class Compare>
void merge_sort(const host_memory& memory, index n, const Keys& keys, const Values& values, const Compare& before) {
  using rows = key_value_arrays<Keys, Values>;
  if (n < 2) return;
  const rows home{keys, values};
  const spare_rows<rows> spare(memory, home, n);
  merge_sorter<rows, Compare>{home, spare.get(), before}.sort({0, n});
}

}  // namespace detail::seq
IMPEL_NAMESPACE_END
