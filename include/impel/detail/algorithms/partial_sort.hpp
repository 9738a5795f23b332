// Implements <impel/partial_sort.hpp>.
//
// A sorted sample gives two pivots that very probably enclose the wanted ranks. Stable partitions around them narrow
// the range, and only what lies between them is sorted. Short ranges, and keys that are wide or have constructors, are
// sorted whole.
#pragma once

#include "common/rank_sample.hpp"
#include "partition.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Selects the elements that precede the pivot and, with `or_equal`, those equivalent to it.
template <class T, class Compare>
struct before_pivot {
  T* pivot;
  Compare before;
  bool or_equal;

  template <class Element>
  IMPEL_INLINE bool operator()(index /*i*/, Element&& element) const {
    return or_equal ? !before(*pivot, element) : before(element, *pivot);
  }
};

/// Puts the elements of ranks [wanted.a, wanted.b) where a stable sort would, and every other element on the correct
/// side of them.
template <class Backend, class Keys, class Compare>
void sort_ranks(const Backend& backend, index n, const Keys& keys, const position_pair<index>& wanted,
                const Compare& before) {
  if (wanted.a < 0 || wanted.b > n) throw std::invalid_argument("impel: the middle iterator is outside its range");
  if (wanted.a >= wanted.b) return;
  position_pair<index> unsorted{0, n};
  if constexpr (selected_keys<Keys>::copies_keys) {
    rank_sample<Keys> sample(n, keys);
    const position_pair<index> pivots{sample.bracket(wanted.a).a, sample.bracket(wanted.b).b};
    if (n >= sample.shortest_range && (pivots.a >= 0 || pivots.b < sample.size)) {
      detail::expect_to_wait(backend);
      const workspace space(backend, [&](arena& memory) { sample.selected.lay_out(memory); });
      sample.take(backend, space, before);
      // If a pivot falls on the wrong side of the wanted ranks, the range is not narrowed. The result is still correct,
      // because the partitions are stable.
      const auto split = [&](index pivot, bool or_equal) {
        if (pivot < 0 || pivot >= sample.size) return;
        const before_pivot<value_t<Keys>, function_for<Backend, bool, Compare>> goes_first{
            sample.selected.copies.data + pivot, {before}, or_equal};
        const index boundary =
            unsorted.a + detail::partition_through_scratch(backend, unsorted.b - unsorted.a,
                                                           detail::from(unsorted.a, keys), goes_first);
        if (boundary <= wanted.a) unsorted.a = boundary;
        if (boundary >= wanted.b) unsorted.b = boundary;
      };
      split(pivots.b, true);
      split(pivots.a, false);
    }
  }
  detail::sort_views(backend, unsorted.b - unsorted.a, detail::from(unsorted.a, keys), discard{}, before);
}

namespace generic {

template <class Policy, class Iterator, class Compare = less<iterator_value_t<Iterator>>>
void partial_sort(execution_policy<Policy>& policy, Iterator first, Iterator middle, Iterator last,
                  Compare before = {}) {
  const auto backend = detail::backend_for(policy);
  detail::sort_ranks(backend, last - first, detail::lower(backend, first), {0, middle - first}, before);
}

template <class Policy, class Iterator, class Compare = less<iterator_value_t<Iterator>>>
void nth_element(execution_policy<Policy>& policy, Iterator first, Iterator nth, Iterator last, Compare before = {}) {
  const auto backend = detail::backend_for(policy);
  if (nth == last) return;
  detail::sort_ranks(backend, last - first, detail::lower(backend, first), {nth - first, nth - first + 1}, before);
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_HOST_ALGORITHM(partial_sort)
IMPEL_DETAIL_HOST_ALGORITHM(nth_element)
IMPEL_NAMESPACE_END
