/// \file
/// Assignment of one value to a whole range. On a GPU this needs no device compiler if the elements are contiguous and
/// trivially copyable.
///
/// - Defaults: none.
/// - Preconditions: the elements exist already. <impel/uninitialized_fill.hpp> constructs them.
/// - Aliasing: the value is copied first, so it may be an element of the range.
/// - Scratch: none.
/// - Waiting: a call can be queued, unless its file is built without a device compiler.
///
/// ```cpp
/// impel::device_vector<int> v(4);
/// impel::fill_n(v.begin(), 3, 7);
/// for (int x : v) std::cout << x << ' ';  // Prints: 7 7 7 0
/// ```
#pragma once

#include "detail/algorithms/fill.hpp"

IMPEL_NAMESPACE_BEGIN

/// Assigns `value` to every element.
template <class ForwardIt, class T, class = detail::iterator_call<ForwardIt>>
IMPEL_HOST_DEVICE void
fill(ForwardIt first, ForwardIt last, const T& value) {
  detail::dispatch<detail::fill_algorithm, detail::output<ForwardIt>>(detail::system_for<ForwardIt>(), first, last,
                                                                      value);
}

/// Assigns `value` to every element.
template <class Policy, class ForwardIt, class T, class = detail::policy_call<Policy, ForwardIt>>
IMPEL_HOST_DEVICE void
fill(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, const T& value) {
  detail::dispatch<detail::fill_algorithm, detail::output<ForwardIt>>(policy, first, last, value);
}

/// Assigns `value` to `n` elements, and returns their end.
template <class OutputIt, class Size, class T, class = detail::iterator_call<OutputIt>>
IMPEL_HOST_DEVICE OutputIt
fill_n(OutputIt first, Size n, const T& value) {
  return detail::dispatch<detail::fill_n_algorithm, detail::output<OutputIt>>(detail::system_for<OutputIt>(), first, n,
                                                                              value);
}

/// Assigns `value` to `n` elements, and returns their end.
template <class Policy, class OutputIt, class Size, class T, class = detail::policy_call<Policy, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
fill_n(const detail::execution_policy_base<Policy>& policy, OutputIt first, Size n, const T& value) {
  return detail::dispatch<detail::fill_n_algorithm, detail::output<OutputIt>>(policy, first, n, value);
}

IMPEL_NAMESPACE_END
