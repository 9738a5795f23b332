/// \file
/// The least and the greatest of two values, or of a range. Of equal elements the first is chosen, and an empty range
/// gives `last`.
///
/// - Defaults: the comparator is `<`.
/// - Preconditions: the comparator is a strict weak order. If it is not, as when it meets a NaN, backends may choose
///   different elements.
/// - Aliasing: the input is only read.
/// - Scratch: that of a reduction.
/// - Waiting: a call waits for its result, unless impel::into takes it.
///
/// ```cpp
/// impel::device_vector<int> heights = {4, 9, 2, 9};
/// const auto [least, greatest] = impel::minmax_element(heights.begin(), heights.end());
/// std::cout << *least << ' ' << *greatest << " at " << greatest - heights.begin();  // Prints: 2 9 at 1
/// ```
#pragma once

#include "detail/algorithms/extrema.hpp"

IMPEL_NAMESPACE_BEGIN

// The parentheses keep macros named min and max from expanding.

/// Returns the lesser value, or `a` if neither is less.
template <class T, class Compare>
IMPEL_HOST_DEVICE constexpr T(min)(const T& a, const T& b, Compare comp) {
  return comp(b, a) ? b : a;
}

/// Returns the lesser value, or `a` if neither is less.
template <class T>
IMPEL_HOST_DEVICE constexpr T(min)(const T& a, const T& b) {
  return b < a ? b : a;
}

/// Returns the greater value, or `a` if neither is less.
template <class T, class Compare>
IMPEL_HOST_DEVICE constexpr T(max)(const T& a, const T& b, Compare comp) {
  return comp(a, b) ? b : a;
}

/// Returns the greater value, or `a` if neither is less.
template <class T>
IMPEL_HOST_DEVICE constexpr T(max)(const T& a, const T& b) {
  return a < b ? b : a;
}

/// Returns the first least element.
template <class ForwardIt, class = detail::iterator_call<ForwardIt>>
IMPEL_HOST_DEVICE ForwardIt
min_element(ForwardIt first, ForwardIt last) {
  return detail::dispatch<detail::min_element_algorithm, detail::input<ForwardIt>,
                          detail::less_than_comparable<ForwardIt>>(detail::system_for<ForwardIt>(), first, last);
}

/// Returns the first least element.
template <class Policy, class ForwardIt, class = detail::policy_call<Policy, ForwardIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, ForwardIt>
min_element(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last) {
  return detail::dispatch<detail::min_element_algorithm, detail::input<ForwardIt>,
                          detail::less_than_comparable<ForwardIt>>(policy, first, last);
}

/// Returns the first least element under `comp`.
template <class ForwardIt, class Compare, class = detail::iterator_call<ForwardIt, Compare>>
IMPEL_HOST_DEVICE ForwardIt
min_element(ForwardIt first, ForwardIt last, Compare comp) {
  return detail::dispatch<detail::min_element_algorithm, detail::input<ForwardIt>, detail::callable<Compare, 2>>(
      detail::system_for<ForwardIt>(), first, last, comp);
}

/// Returns the first least element under `comp`.
template <class Policy, class ForwardIt, class Compare, class = detail::policy_call<Policy, ForwardIt, Compare>>
IMPEL_HOST_DEVICE detail::result_t<Policy, ForwardIt>
min_element(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, Compare comp) {
  return detail::dispatch<detail::min_element_algorithm, detail::input<ForwardIt>, detail::callable<Compare, 2>>(
      policy, first, last, comp);
}

/// Returns the first greatest element.
template <class ForwardIt, class = detail::iterator_call<ForwardIt>>
IMPEL_HOST_DEVICE ForwardIt
max_element(ForwardIt first, ForwardIt last) {
  return detail::dispatch<detail::max_element_algorithm, detail::input<ForwardIt>,
                          detail::less_than_comparable<ForwardIt>>(detail::system_for<ForwardIt>(), first, last);
}

/// Returns the first greatest element.
template <class Policy, class ForwardIt, class = detail::policy_call<Policy, ForwardIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, ForwardIt>
max_element(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last) {
  return detail::dispatch<detail::max_element_algorithm, detail::input<ForwardIt>,
                          detail::less_than_comparable<ForwardIt>>(policy, first, last);
}

/// Returns the first greatest element under `comp`.
template <class ForwardIt, class Compare, class = detail::iterator_call<ForwardIt, Compare>>
IMPEL_HOST_DEVICE ForwardIt
max_element(ForwardIt first, ForwardIt last, Compare comp) {
  return detail::dispatch<detail::max_element_algorithm, detail::input<ForwardIt>, detail::callable<Compare, 2>>(
      detail::system_for<ForwardIt>(), first, last, comp);
}

/// Returns the first greatest element under `comp`.
template <class Policy, class ForwardIt, class Compare, class = detail::policy_call<Policy, ForwardIt, Compare>>
IMPEL_HOST_DEVICE detail::result_t<Policy, ForwardIt>
max_element(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, Compare comp) {
  return detail::dispatch<detail::max_element_algorithm, detail::input<ForwardIt>, detail::callable<Compare, 2>>(
      policy, first, last, comp);
}

/// Returns the first least and the first greatest element, in one pass.
template <class ForwardIt, class = detail::iterator_call<ForwardIt>>
IMPEL_HOST_DEVICE pair<ForwardIt, ForwardIt>
minmax_element(ForwardIt first, ForwardIt last) {
  return detail::dispatch<detail::minmax_element_algorithm, detail::input<ForwardIt>,
                          detail::less_than_comparable<ForwardIt>>(detail::system_for<ForwardIt>(), first, last);
}

/// Returns the first least and the first greatest element, in one pass.
template <class Policy, class ForwardIt, class = detail::policy_call<Policy, ForwardIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<ForwardIt, ForwardIt>>
minmax_element(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last) {
  return detail::dispatch<detail::minmax_element_algorithm, detail::input<ForwardIt>,
                          detail::less_than_comparable<ForwardIt>>(policy, first, last);
}

/// Returns the first least and the first greatest element under `comp`, in one pass.
template <class ForwardIt, class Compare, class = detail::iterator_call<ForwardIt, Compare>>
IMPEL_HOST_DEVICE pair<ForwardIt, ForwardIt>
minmax_element(ForwardIt first, ForwardIt last, Compare comp) {
  return detail::dispatch<detail::minmax_element_algorithm, detail::input<ForwardIt>, detail::callable<Compare, 2>>(
      detail::system_for<ForwardIt>(), first, last, comp);
}

/// Returns the first least and the first greatest element under `comp`, in one pass.
template <class Policy, class ForwardIt, class Compare, class = detail::policy_call<Policy, ForwardIt, Compare>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<ForwardIt, ForwardIt>>
minmax_element(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, Compare comp) {
  return detail::dispatch<detail::minmax_element_algorithm, detail::input<ForwardIt>, detail::callable<Compare, 2>>(
      policy, first, last, comp);
}

IMPEL_NAMESPACE_END
