/// \file
/// Fills of memory that holds no objects yet.
///
/// - Defaults: none.
/// - Preconditions: the elements can be constructed from the value.
/// - Aliasing: there is only the output.
/// - Scratch: none.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// const impel::device_ptr<int> raw = impel::device_malloc<int>(3);
/// impel::uninitialized_fill_n(raw, 3, 7);
/// std::cout << raw[2];  // Prints: 7
/// impel::device_free(raw);
/// ```
#pragma once

#include "detail/algorithms/uninitialized_fill.hpp"
#include "fill.hpp"

IMPEL_NAMESPACE_BEGIN

/// Constructs every element from `value`.
template <class ForwardIt, class T, class = detail::iterator_call<ForwardIt>>
IMPEL_HOST_DEVICE void
uninitialized_fill(ForwardIt first, ForwardIt last, const T& value) {
  detail::dispatch<detail::uninitialized_fill_algorithm, detail::input<ForwardIt>>(detail::system_for<ForwardIt>(),
                                                                                   first, last, value);
}

/// Constructs every element from `value`.
template <class Policy, class ForwardIt, class T, class = detail::policy_call<Policy, ForwardIt>>
IMPEL_HOST_DEVICE void
uninitialized_fill(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last,
                   const T& value) {
  detail::dispatch<detail::uninitialized_fill_algorithm, detail::input<ForwardIt>>(policy, first, last, value);
}

/// Constructs `n` elements from `value`, and returns their end.
template <class ForwardIt, class Size, class T, class = detail::iterator_call<ForwardIt>>
IMPEL_HOST_DEVICE ForwardIt
uninitialized_fill_n(ForwardIt first, Size n, const T& value) {
  return detail::dispatch<detail::uninitialized_fill_n_algorithm, detail::input<ForwardIt>>(
      detail::system_for<ForwardIt>(), first, n, value);
}

/// Constructs `n` elements from `value`, and returns their end.
template <class Policy, class ForwardIt, class Size, class T, class = detail::policy_call<Policy, ForwardIt>>
IMPEL_HOST_DEVICE ForwardIt
uninitialized_fill_n(const detail::execution_policy_base<Policy>& policy, ForwardIt first, Size n, const T& value) {
  return detail::dispatch<detail::uninitialized_fill_n_algorithm, detail::input<ForwardIt>>(policy, first, n, value);
}

IMPEL_NAMESPACE_END
