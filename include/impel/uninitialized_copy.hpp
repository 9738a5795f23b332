/// \file
/// Copies into memory that holds no objects yet. Each returns the end of the output.
///
/// - Defaults: none.
/// - Preconditions: the output has room for the elements.
/// - Aliasing: the output must not overlap the input.
/// - Scratch: none within one system.
/// - Waiting: a copy within a device can be queued.
///
/// ```cpp
/// impel::device_vector<int> v = {1, 2, 3};
/// const impel::device_ptr<int> raw = impel::device_malloc<int>(3);
/// impel::uninitialized_copy(v.begin(), v.end(), raw);
/// std::cout << raw[2];  // Prints: 3
/// impel::device_free(raw);
/// ```
#pragma once

#include "copy.hpp"
#include "detail/algorithms/uninitialized_copy.hpp"

IMPEL_NAMESPACE_BEGIN

/// Copy-constructs each element in its place in the output.
template <class InputIt, class ForwardIt, class = detail::iterator_call<InputIt, ForwardIt>>
IMPEL_HOST_DEVICE ForwardIt
uninitialized_copy(InputIt first, InputIt last, ForwardIt result) {
  return detail::dispatch<detail::uninitialized_copy_algorithm, detail::input<InputIt>, detail::input<ForwardIt>>(
      detail::system_for<InputIt, ForwardIt>(), first, last, result);
}

/// Copy-constructs each element in its place in the output.
template <class Policy, class InputIt, class ForwardIt, class = detail::policy_call<Policy, InputIt, ForwardIt>>
IMPEL_HOST_DEVICE ForwardIt
uninitialized_copy(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, ForwardIt result) {
  return detail::dispatch<detail::uninitialized_copy_algorithm, detail::input<InputIt>, detail::input<ForwardIt>>(
      policy, first, last, result);
}

/// Copy-constructs each of `n` elements in its place in the output.
template <class InputIt, class Size, class ForwardIt, class = detail::iterator_call<InputIt, ForwardIt>>
IMPEL_HOST_DEVICE ForwardIt
uninitialized_copy_n(InputIt first, Size n, ForwardIt result) {
  return detail::dispatch<detail::uninitialized_copy_n_algorithm, detail::input<InputIt>, detail::input<ForwardIt>>(
      detail::system_for<InputIt, ForwardIt>(), first, n, result);
}

/// Copy-constructs each of `n` elements in its place in the output.
template <class Policy, class InputIt, class Size, class ForwardIt,
          class = detail::policy_call<Policy, InputIt, ForwardIt>>
IMPEL_HOST_DEVICE ForwardIt
uninitialized_copy_n(const detail::execution_policy_base<Policy>& policy, InputIt first, Size n, ForwardIt result) {
  return detail::dispatch<detail::uninitialized_copy_n_algorithm, detail::input<InputIt>, detail::input<ForwardIt>>(
      policy, first, n, result);
}

IMPEL_NAMESPACE_END
