// A stable merge sort that needs no scratch memory and no recursion, so that one thread of a kernel can run it. Each
// merge is split at its midpoint by a rotation, which gives O(n log^2 n) steps in all.
#pragma once

#include "../../base/merge_path.hpp"
#include "../../base/views.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::seq {

/// The sorted runs [first, middle) and [middle, last).
struct adjacent_runs {
  index first, middle, last;

  /// The merge-path split: the next unmerged position in each run when the output has reached `position`.
  template <class Keys, class Compare>
  IMPEL_INLINE position_pair<index> cut_at(index position, const Keys& keys, const Compare& before) const {
    const index from_a = detail::merge_path(shifted<Keys>{keys, first}, middle - first, shifted<Keys>{keys, middle},
                                            last - middle, position - first, before);
    return {first + from_a, middle + (position - first - from_a)};
  }
};

/// Keys and values that are swapped together. Each view is both source and sink; `values` may be `discard`.
template <class Keys, class Values>
struct swappable_items {
  Keys keys;
  Values values;

  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class View>
  static IMPEL_INLINE void swap_in(const View& view, index i, index j) {
    if constexpr (!is_discard_v<View>) {
      using T = value_t<View>;
      using given = std::conditional_t<std::is_same_v<decltype(view(i)), T&>, T&&, decltype(view(i))>;
      T first = static_cast<given>(view(i));
      T second = static_cast<given>(view(j));
      view(i, static_cast<T&&>(second));
      view(j, static_cast<T&&>(first));
    }
  }

  IMPEL_INLINE void swap(index i, index j) const {
    swap_in(keys, i, j);
    swap_in(values, i, j);
  }

  IMPEL_INLINE void reverse(index first, index last) const {
    for (--last; first < last; ++first, --last) swap(first, last);
  }

  /// Moves [middle, last) before [first, middle).
  IMPEL_HOST_DEVICE void rotate(index first, index middle, index last) const {
    if (first == middle || middle == last) return;
    reverse(first, middle);
    reverse(middle, last);
    reverse(first, last);
  }

  template <class Compare>
  IMPEL_INLINE bool precedes(index i, index j, const Compare& before) const {
    auto&& left = keys(i);
    auto&& right = keys(j);
    return before(left, right);
  }

  template <class Compare>
  IMPEL_INLINE void insertion_sort(index first, index last, const Compare& before) const {
    for (index next = first + 1; next < last; ++next) {
      for (index i = next; i > first && precedes(i, i - 1, before); --i) swap(i - 1, i);
    }
  }

  /// One thread has no faster way to merge short runs. A team of threads has (gpu/team/sort.hpp).
  IMPEL_INLINE bool merges_directly(const adjacent_runs& /*runs*/) const { return false; }
};

/// Sorts `n` items whose aligned runs of length `sorted` are already in order. `mover` provides rotate() and
/// merges_directly(), as swappable_items does.
template <class Keys, class Compare, class Mover>
IMPEL_INLINE void merge_runs_in_place(index n, index sorted, const Keys& keys, const Compare& before,
                                      const Mover& mover) {
  adjacent_runs pending[64];  // Each split halves a merge, so the stack cannot grow deeper.
  for (index run = sorted; run < n; run *= 2) {
    for (index start = 0; start + run < n; start += 2 * run) {
      int height = 0;
      pending[height++] = {start, start + run, detail::min(start + 2 * run, n)};
      while (height > 0) {
        const adjacent_runs merge = pending[--height];
        if (merge.first == merge.middle || merge.middle == merge.last || mover.merges_directly(merge)) continue;
        // Split the output in half, and rotate the items so that each half holds its own.
        const index half = merge.first + (merge.last - merge.first) / 2;
        const index from_a = detail::checked_merge_path(shifted<Keys>{keys, merge.first}, merge.middle - merge.first,
                                                        shifted<Keys>{keys, merge.middle}, merge.last - merge.middle,
                                                        half - merge.first, before);
        const position_pair<index> used{merge.first + from_a, merge.middle + (half - merge.first - from_a)};
        mover.rotate(used.a, merge.middle, used.b);
        pending[height++] = {half, used.b, merge.last};
        pending[height++] = {merge.first, used.a, half};
      }
    }
  }
}

template <class Keys, class Values, class Compare>
IMPEL_HOST_DEVICE void sort_in_place(index n, const Keys& keys, const Values& values, const Compare& before) {
  seq::merge_runs_in_place(n, 1, keys, before, swappable_items<Keys, Values>{keys, values});
}

}  // namespace detail::seq
IMPEL_NAMESPACE_END
