/// \file
/// Sorts of a part of a range. The part gets the elements that a stable sort would put there. The order of the others
/// is unspecified, but the same on every backend.
///
/// They partition around the keys of a sample, and sort what lies between. Elements of over 32 bytes, or that are not
/// trivially copyable, are sorted whole.
///
/// - Defaults: the order is ascending.
/// - Preconditions: the middle iterator lies within the range, or it is std::invalid_argument.
/// - Aliasing: they work in place.
/// - Scratch: at most a copy of the range, and that of a sort of it.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// impel::device_vector<int> v = {9, 1, 8, 3, 5};
/// impel::nth_element(v.begin(), v.begin() + 2, v.end());
/// std::cout << "median " << v[2];  // Prints: median 5
/// ```
#pragma once

#include "detail/algorithms/partial_sort.hpp"
#include "partition.hpp"

IMPEL_NAMESPACE_BEGIN

/// Brings the first elements of a stable sort into [first, middle), in order.
template <class Policy, class RandomIt, class Compare = less<iterator_value_t<RandomIt>>,
          class = detail::policy_call<Policy, RandomIt, Compare>>
void
partial_sort(const detail::execution_policy_base<Policy>& policy, RandomIt first, RandomIt middle, RandomIt last,
             Compare comp = {}) {
  detail::dispatch_from_host<detail::partial_sort_algorithm, detail::output<RandomIt>, detail::callable<Compare, 2>>(
      policy, first, middle, last, comp);
}

/// Brings the first elements of a stable sort into [first, middle), in order.
template <class RandomIt, class Compare = less<iterator_value_t<RandomIt>>,
          class = detail::iterator_call<RandomIt, Compare>>
void
partial_sort(RandomIt first, RandomIt middle, RandomIt last, Compare comp = {}) {
  impel::partial_sort(detail::system_for<RandomIt>(), first, middle, last, comp);
}

/// Puts at `nth` what a stable sort would, with nothing greater before it and nothing less after it.
template <class Policy, class RandomIt, class Compare = less<iterator_value_t<RandomIt>>,
          class = detail::policy_call<Policy, RandomIt, Compare>>
void
nth_element(const detail::execution_policy_base<Policy>& policy, RandomIt first, RandomIt nth, RandomIt last,
            Compare comp = {}) {
  detail::dispatch_from_host<detail::nth_element_algorithm, detail::output<RandomIt>, detail::callable<Compare, 2>>(
      policy, first, nth, last, comp);
}

/// Puts at `nth` what a stable sort would, with nothing greater before it and nothing less after it.
template <class RandomIt, class Compare = less<iterator_value_t<RandomIt>>,
          class = detail::iterator_call<RandomIt, Compare>>
void
nth_element(RandomIt first, RandomIt nth, RandomIt last, Compare comp = {}) {
  impel::nth_element(detail::system_for<RandomIt>(), first, nth, last, comp);
}

IMPEL_NAMESPACE_END
