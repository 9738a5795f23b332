/// \file
/// Searches for several elements. Each returns `last` if it finds nothing, and calls pred(element, other), where
/// `other` is from the pattern, the set or the value. A parallel backend may test some elements after the match.
///
/// adjacent_find and search_n do O(n) work, and find_first_of does O(nm) for a set of m. search and find_end do O(n+m)
/// on most inputs, including a long run that nearly matches, and O(nm) at worst.
///
/// - Defaults: the predicate is `==`.
/// - Preconditions: a predicate must give the same answer each time that it sees an element.
/// - Aliasing: the input is only read.
/// - Scratch: a few words.
/// - Waiting: a call waits for its result, unless impel::into takes it. search and find_end wait several times, to
///   compare a pattern of more than 32 elements in parallel; under impel::into, one thread compares each occurrence.
///
/// ```cpp
/// impel::device_vector<int> text = {1, 2, 1, 2, 3}, pattern = {2, 3};
/// const auto found = impel::search(text.begin(), text.end(), pattern.begin(), pattern.end());
/// std::cout << found - text.begin();  // Prints: 3
/// ```
#pragma once

#include "detail/algorithms/search.hpp"

IMPEL_NAMESPACE_BEGIN

/// Returns the first element that equals the one after it.
template <class Policy, class ForwardIt, class BinaryPredicate = equal_to<>,
          class = detail::policy_call<Policy, ForwardIt, BinaryPredicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, ForwardIt>
adjacent_find(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last,
              BinaryPredicate pred = {}) {
  return detail::dispatch<detail::adjacent_find_algorithm, detail::input<ForwardIt>,
                          detail::callable<BinaryPredicate, 2>>(policy, first, last, pred);
}

/// Returns the first element that equals the one after it.
template <class ForwardIt, class BinaryPredicate = equal_to<>,
          class = detail::iterator_call<ForwardIt, BinaryPredicate>>
IMPEL_HOST_DEVICE ForwardIt
adjacent_find(ForwardIt first, ForwardIt last, BinaryPredicate pred = {}) {
  return impel::adjacent_find(detail::system_for<ForwardIt>(), first, last, pred);
}

/// Returns the start of the first occurrence of the pattern. An empty pattern is found at `first`.
template <class Policy, class ForwardIt1, class ForwardIt2, class BinaryPredicate = equal_to<>,
          class = detail::policy_call<Policy, ForwardIt1, ForwardIt2, BinaryPredicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, ForwardIt1>
search(const detail::execution_policy_base<Policy>& policy, ForwardIt1 first, ForwardIt1 last, ForwardIt2 pattern_first,
       ForwardIt2 pattern_last, BinaryPredicate pred = {}) {
  return detail::dispatch<detail::search_algorithm, detail::input<ForwardIt1>, detail::input<ForwardIt2>,
                          detail::callable<BinaryPredicate, 2>>(policy, first, last, pattern_first, pattern_last, pred);
}

/// Returns the start of the first occurrence of the pattern. An empty pattern is found at `first`.
template <class ForwardIt1, class ForwardIt2, class BinaryPredicate = equal_to<>,
          class = detail::iterator_call<ForwardIt1, ForwardIt2, BinaryPredicate>>
IMPEL_HOST_DEVICE ForwardIt1
search(ForwardIt1 first, ForwardIt1 last, ForwardIt2 pattern_first, ForwardIt2 pattern_last,
       BinaryPredicate pred = {}) {
  return impel::search(detail::system_for<ForwardIt1, ForwardIt2>(), first, last, pattern_first, pattern_last, pred);
}

/// Returns the start of the last occurrence of the pattern. An empty pattern is found at `last`.
template <class Policy, class BidirIt1, class BidirIt2, class BinaryPredicate = equal_to<>,
          class = detail::policy_call<Policy, BidirIt1, BidirIt2, BinaryPredicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, BidirIt1>
find_end(const detail::execution_policy_base<Policy>& policy, BidirIt1 first, BidirIt1 last, BidirIt2 pattern_first,
         BidirIt2 pattern_last, BinaryPredicate pred = {}) {
  return detail::dispatch<detail::find_end_algorithm, detail::input<BidirIt1>, detail::input<BidirIt2>,
                          detail::callable<BinaryPredicate, 2>>(policy, first, last, pattern_first, pattern_last, pred);
}

/// Returns the start of the last occurrence of the pattern. An empty pattern is found at `last`.
template <class BidirIt1, class BidirIt2, class BinaryPredicate = equal_to<>,
          class = detail::iterator_call<BidirIt1, BidirIt2, BinaryPredicate>>
IMPEL_HOST_DEVICE BidirIt1
find_end(BidirIt1 first, BidirIt1 last, BidirIt2 pattern_first, BidirIt2 pattern_last, BinaryPredicate pred = {}) {
  return impel::find_end(detail::system_for<BidirIt1, BidirIt2>(), first, last, pattern_first, pattern_last, pred);
}

/// Returns the start of the first `count` consecutive elements that equal `value`, which is `first` if count <= 0.
template <class Policy, class ForwardIt, class T, class BinaryPredicate = equal_to<>,
          class = detail::policy_call<Policy, ForwardIt, BinaryPredicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, ForwardIt>
search_n(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, std::ptrdiff_t count,
         const T& value, BinaryPredicate pred = {}) {
  return detail::dispatch<detail::search_n_algorithm, detail::input<ForwardIt>, detail::callable<BinaryPredicate, 2>>(
      policy, first, last, count, value, pred);
}

/// Returns the start of the first `count` consecutive elements that equal `value`, which is `first` if count <= 0.
template <class ForwardIt, class T, class BinaryPredicate = equal_to<>,
          class = detail::iterator_call<ForwardIt, BinaryPredicate>>
IMPEL_HOST_DEVICE ForwardIt
search_n(ForwardIt first, ForwardIt last, std::ptrdiff_t count, const T& value, BinaryPredicate pred = {}) {
  return impel::search_n(detail::system_for<ForwardIt>(), first, last, count, value, pred);
}

/// Returns the first element that equals any element of the set.
template <class Policy, class ForwardIt1, class ForwardIt2, class BinaryPredicate = equal_to<>,
          class = detail::policy_call<Policy, ForwardIt1, ForwardIt2, BinaryPredicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, ForwardIt1>
find_first_of(const detail::execution_policy_base<Policy>& policy, ForwardIt1 first, ForwardIt1 last,
              ForwardIt2 set_first, ForwardIt2 set_last, BinaryPredicate pred = {}) {
  return detail::dispatch<detail::find_first_of_algorithm, detail::input<ForwardIt1>, detail::input<ForwardIt2>,
                          detail::callable<BinaryPredicate, 2>>(policy, first, last, set_first, set_last, pred);
}

/// Returns the first element that equals any element of the set.
template <class ForwardIt1, class ForwardIt2, class BinaryPredicate = equal_to<>,
          class = detail::iterator_call<ForwardIt1, ForwardIt2, BinaryPredicate>>
IMPEL_HOST_DEVICE ForwardIt1
find_first_of(ForwardIt1 first, ForwardIt1 last, ForwardIt2 set_first, ForwardIt2 set_last, BinaryPredicate pred = {}) {
  return impel::find_first_of(detail::system_for<ForwardIt1, ForwardIt2>(), first, last, set_first, set_last, pred);
}

IMPEL_NAMESPACE_END
