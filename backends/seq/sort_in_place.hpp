// A stable sort with no scratch and no recursion, in O(n log^2 n): what one thread of a kernel can run.
#pragma once

#include "../base/merge_path.hpp"
#include "../base/views.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::seq {

/// Keys and values as rows that can be exchanged. Each view is both source and sink; `values` may be `nowhere`.
template <class Keys, class Values>
struct swappable_rows {
  Keys keys;
  Values values;

  template <class View>
  static IMPEL_INLINE void swap_in(const View& view, index i, index j) {
    if constexpr (!is_nowhere_v<View>) {
      value_t<View> first = view(i);
      value_t<View> second = view(j);
      view(i, second);
      view(j, first);
    }
  }

  IMPEL_INLINE void reverse(index first, index last) const {
    for (--last; first < last; ++first, --last) {
      swap_in(keys, first, last);
      swap_in(values, first, last);
    }
  }

  /// Brings [middle, last) before [first, middle).
  IMPEL_HOST_DEVICE void rotate(index first, index middle, index last) const {
    if (first == middle || middle == last) return;
    reverse(first, middle);
    reverse(middle, last);
    reverse(first, last);
  }
};

template <class Keys, class Values, class Compare>
IMPEL_HOST_DEVICE void sort_in_place(index n, const Keys& keys, const Values& values, const Compare& before) {
  const swappable_rows<Keys, Values> rows{keys, values};
  struct pending_merge {
    index first, middle, last;
  };
  pending_merge pending[64];  // each split halves a merge

  for (index run = 1; run < n; run *= 2) {
    for (index start = 0; start + run < n; start += 2 * run) {
      int height = 0;
      pending[height++] = {start, start + run, detail::smaller(start + 2 * run, n)};
      while (height > 0) {
        const pending_merge merge = pending[--height];
        const index a_count = merge.middle - merge.first;
        const index b_count = merge.last - merge.middle;
        if (a_count == 0 || b_count == 0) continue;
        // Cut the output in half, and rotate what belongs in each half together.
        const index half = (a_count + b_count) / 2;
        const index from_a = detail::merge_path(shifted<Keys>{keys, merge.first}, a_count,
                                                shifted<Keys>{keys, merge.middle}, b_count, half, before);
        const index b_cut = merge.middle + half - from_a;
        rows.rotate(merge.first + from_a, merge.middle, b_cut);
        pending[height++] = {merge.first + half, b_cut, merge.last};
        pending[height++] = {merge.first, merge.first + from_a, merge.first + half};
      }
    }
  }
}

}  // namespace detail::seq
IMPEL_NAMESPACE_END
