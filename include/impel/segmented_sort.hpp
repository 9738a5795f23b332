/// \file
/// A stable sort of each segment [offsets[s], offsets[s + 1]) of a range. Elements that belong to no segment stay where
/// they are.
///
/// - Defaults: the order is ascending.
/// - Preconditions: offsets that descend or leave the range are std::invalid_argument, before anything has moved.
/// - Aliasing: the keys, the values and the offsets must not overlap.
/// - Scratch: that of sorting the long segments. On a CPU each thread also takes some for a short one. A queued call
///   takes scratch as if all were long. If memory runs out, some segments may be sorted already.
/// - Waiting: a call can be queued. It then leaves such an exception to its stream's next wait.
///
/// ```cpp
/// impel::device_vector<int> v = {5, 4, 3, 1, 2}, offsets = {0, 2, 5};
/// impel::segmented_sort(v.begin(), v.end(), offsets.begin(), offsets.end());
/// for (int x : v) std::cout << x << ' ';  // Prints: 4 5 1 2 3
/// ```
#pragma once

#include "detail/algorithms/segmented_sort.hpp"

IMPEL_NAMESPACE_BEGIN

/// Sorts the elements of each segment.
template <class Policy, class RandomIt, class OffsetIt, class Compare = less<iterator_value_t<RandomIt>>,
          class = detail::policy_call<Policy, RandomIt, OffsetIt, Compare>>
void
segmented_sort(const detail::execution_policy_base<Policy>& policy, RandomIt first, RandomIt last,
               OffsetIt offsets_first, OffsetIt offsets_last, Compare comp = {}) {
  detail::dispatch_from_host<detail::segmented_sort_algorithm, detail::output<RandomIt>, detail::input<OffsetIt>,
                             detail::callable<Compare, 2>>(policy, first, last, offsets_first, offsets_last, comp);
}

/// Sorts the elements of each segment.
template <class RandomIt, class OffsetIt, class Compare = less<iterator_value_t<RandomIt>>,
          class = detail::iterator_call<RandomIt, OffsetIt, Compare>>
void
segmented_sort(RandomIt first, RandomIt last, OffsetIt offsets_first, OffsetIt offsets_last, Compare comp = {}) {
  impel::segmented_sort(detail::system_for<RandomIt, OffsetIt>(), first, last, offsets_first, offsets_last, comp);
}

/// Sorts the keys of each segment, and moves each value with its key.
template <class Policy, class KeyIt, class ValueIt, class OffsetIt, class Compare = less<iterator_value_t<KeyIt>>,
          class = detail::policy_call<Policy, KeyIt, ValueIt, OffsetIt, Compare>>
void
segmented_sort_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first, KeyIt keys_last,
                      ValueIt values_first, OffsetIt offsets_first, OffsetIt offsets_last, Compare comp = {}) {
  detail::dispatch_from_host<detail::segmented_sort_by_key_algorithm, detail::output<KeyIt>, detail::output<ValueIt>,
                             detail::input<OffsetIt>, detail::callable<Compare, 2>>(
      policy, keys_first, keys_last, values_first, offsets_first, offsets_last, comp);
}

/// Sorts the keys of each segment, and moves each value with its key.
template <class KeyIt, class ValueIt, class OffsetIt, class Compare = less<iterator_value_t<KeyIt>>,
          class = detail::iterator_call<KeyIt, ValueIt, OffsetIt, Compare>>
void
segmented_sort_by_key(KeyIt keys_first, KeyIt keys_last, ValueIt values_first, OffsetIt offsets_first,
                      OffsetIt offsets_last, Compare comp = {}) {
  impel::segmented_sort_by_key(detail::system_for<KeyIt, ValueIt, OffsetIt>(), keys_first, keys_last, values_first,
                               offsets_first, offsets_last, comp);
}

IMPEL_NAMESPACE_END
