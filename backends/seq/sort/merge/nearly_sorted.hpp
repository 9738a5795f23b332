// The sort of nearly sorted rows: take out the strays, sort those, and put them back in one merge.
//
// The rows that stay are kept as a stack in the columns. A row that is less than the top either pushes out the few rows
// above its place, as high strays, or leaves as a low stray. The top stays greater than every low stray, so among equal
// rows the high strays came first and the low ones last: the sort is stable, and needs to remember no positions.
#pragma once

#include "run_merger.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::seq {

template <class Rows, class Compare>
class stray_filter {
 public:
  /// Each kind of stray gets half of the n spare rows.
  stray_filter(const Rows& rows, const Rows& spare, index n, const Compare& before)
      : rows_(rows), spare_(spare), before_(before), n_(n), lows_{n / 2, n / 2} {}

  /// Where the strays are among the spare rows. Each range is followed by at least as many free rows.
  range highs() const { return highs_; }
  range lows() const { return lows_; }

  /// Takes out strays until the rows end, or until so many have left that merging is the better sort.
  /// Returns whether it reached the end.
  __attribute__((noinline, flatten)) bool take_out() {
    constexpr index least_reach = 8;  // errs toward high strays: a great row among the low ones drags others with it
    const Rows rows = rows_;
    index kept = 1;
    index greatest_low = -1;
    index reach = least_reach;
    index i = 1;
    for (; i < n_; ++i) {
      if (__builtin_expect(precedes(rows, i, rows, kept - 1), 0)) {
        const index most_strays = detail::min(i / 4 + 4 * least_reach, n_ / 4);
        if (i - kept + reach > most_strays) break;
        const index floor = kept - reach - 1;
        const bool exceeds_lows = greatest_low < 0 || precedes(spare_, greatest_low, rows, i);
        if (!exceeds_lows || (floor >= 0 && precedes(rows, i, rows, floor))) {
          if (exceeds_lows) greatest_low = lows_.last;
          spare_.set(lows_.last++, rows, i);
          ++reach;  // a long streak of low strays means that the top is wrong
          continue;
        }
        const index top = kept--;
        while (kept > detail::max<index>(floor + 1, 0) && precedes(rows, i, rows, kept - 1)) --kept;
        for (index high = kept; high < top; ++high) spare_.set(highs_.last++, rows, high);
      }
      if (kept != i) rows.set(kept, rows, i);
      ++kept;
      reach = least_reach;
    }
    kept_ = kept;
    return i == n_;
  }

  /// Merges the strays, which must now be sorted, into the gap that they left, from the greatest down.
  __attribute__((noinline, flatten)) void put_back() {
    const Rows rows = rows_;
    const Rows spare = spare_;
    index kept = kept_;
    for (index gap = highs_.size() + lows_.size(); gap > 0; --gap) {
      const bool is_low =
          highs_.size() == 0 || (lows_.size() > 0 && !precedes(spare, lows_.last - 1, spare, highs_.last - 1));
      const index stray = is_low ? --lows_.last : --highs_.last;
      const auto goes_after_stray = [&](index k) {
        return is_low ? precedes(spare, stray, rows, k) : !precedes(rows, k, spare, stray);
      };
      for (; kept > 0 && goes_after_stray(kept - 1); --kept) rows.set(kept - 1 + gap, rows, kept - 1);
      rows.set(kept + gap - 1, spare, stray);
    }
  }

 private:
  bool precedes(const Rows& left_rows, index i, const Rows& right_rows, index j) const {
    auto&& left = left_rows.keys(i);
    auto&& right = right_rows.keys(j);
    return before_(left, right);
  }

  Rows rows_;
  Rows spare_;
  Compare before_;
  index n_;
  index kept_ = 0;
  range highs_{0, 0};
  range lows_;
};

}  // namespace detail::seq
IMPEL_NAMESPACE_END
