/// \file
/// Rotations and shifts, in place. A shift moves each element once, unless it runs inside a kernel or the elements are
/// not trivially copyable. The positions that it vacates hold unspecified values. A shift by 0 or less, or by the whole
/// length or more, moves nothing.
///
/// - Defaults: none.
/// - Preconditions: the middle of a rotation lies within the range.
/// - Aliasing: they work in place.
/// - Scratch: a shift takes no more than remove_if. A rotation also takes a copy of its shorter part, unless the
///   elements are not trivially copyable, in which case it swaps them.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// impel::device_vector<int> v = {1, 2, 3, 4, 5};
/// impel::rotate(v.begin(), v.begin() + 2, v.end());
/// for (int x : v) std::cout << x << ' ';  // Prints: 3 4 5 1 2
/// ```
#pragma once

#include "detail/algorithms/rotate.hpp"

IMPEL_NAMESPACE_BEGIN

/// Moves [middle, last) in front of [first, middle), and returns the new position of the first element.
template <class Policy, class BidirIt, class = detail::policy_call<Policy, BidirIt>>
IMPEL_HOST_DEVICE BidirIt
rotate(const detail::execution_policy_base<Policy>& policy, BidirIt first, BidirIt middle, BidirIt last) {
  return detail::dispatch<detail::rotate_algorithm, detail::output<BidirIt>>(policy, first, middle, last);
}

/// Moves [middle, last) in front of [first, middle), and returns the new position of the first element.
template <class BidirIt, class = detail::iterator_call<BidirIt>>
IMPEL_HOST_DEVICE BidirIt
rotate(BidirIt first, BidirIt middle, BidirIt last) {
  return impel::rotate(detail::system_for<BidirIt>(), first, middle, last);
}

/// Moves the elements `n` positions towards the front, and returns the end of those that remain.
template <class Policy, class BidirIt, class = detail::policy_call<Policy, BidirIt>>
IMPEL_HOST_DEVICE BidirIt
shift_left(const detail::execution_policy_base<Policy>& policy, BidirIt first, BidirIt last, std::ptrdiff_t n) {
  return detail::dispatch<detail::shift_left_algorithm, detail::output<BidirIt>>(policy, first, last, n);
}

/// Moves the elements `n` positions towards the front, and returns the end of those that remain.
template <class BidirIt, class = detail::iterator_call<BidirIt>>
IMPEL_HOST_DEVICE BidirIt
shift_left(BidirIt first, BidirIt last, std::ptrdiff_t n) {
  return impel::shift_left(detail::system_for<BidirIt>(), first, last, n);
}

/// Moves the elements `n` positions towards the end, and returns the first of those that remain.
template <class Policy, class BidirIt, class = detail::policy_call<Policy, BidirIt>>
IMPEL_HOST_DEVICE BidirIt
shift_right(const detail::execution_policy_base<Policy>& policy, BidirIt first, BidirIt last, std::ptrdiff_t n) {
  return detail::dispatch<detail::shift_right_algorithm, detail::output<BidirIt>>(policy, first, last, n);
}

/// Moves the elements `n` positions towards the end, and returns the first of those that remain.
template <class BidirIt, class = detail::iterator_call<BidirIt>>
IMPEL_HOST_DEVICE BidirIt
shift_right(BidirIt first, BidirIt last, std::ptrdiff_t n) {
  return impel::shift_right(detail::system_for<BidirIt>(), first, last, n);
}

IMPEL_NAMESPACE_END
