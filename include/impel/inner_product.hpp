/// \file
/// A reduction over two ranges, in one pass. Its order is that of <impel/reduce.hpp>.
///
/// - Defaults: it adds products, both in the type of `init`.
/// - Preconditions: the second range is at least as long as the first, and `add` is associative.
/// - Aliasing: the input is only read.
/// - Scratch: that of a reduction.
/// - Waiting: a call waits for its result, unless impel::into takes it.
///
/// ```cpp
/// impel::device_vector<float> x = {1, 2, 3}, y = {4, 5, 6};
/// std::cout << impel::inner_product(x.begin(), x.end(), y.begin(), 0.0F);  // Prints: 32
/// ```
#pragma once

#include "detail/algorithms/inner_product.hpp"

IMPEL_NAMESPACE_BEGIN

/// Returns `init` plus the sum of x[i] * y[i].
template <class InputIt1, class InputIt2, class T, class = detail::iterator_call<InputIt1, InputIt2>>
IMPEL_HOST_DEVICE detail::decayed_t<T>
inner_product(InputIt1 first1, InputIt1 last1, InputIt2 first2, T init) {
  return detail::dispatch<detail::inner_product_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::initial_value<T, InputIt1>>(detail::system_for<InputIt1, InputIt2>(), first1, last1,
                                                              first2, init);
}

/// Returns `init` plus the sum of x[i] * y[i].
template <class Policy, class InputIt1, class InputIt2, class T,
          class = detail::policy_call<Policy, InputIt1, InputIt2>>
IMPEL_HOST_DEVICE detail::result_t<Policy, detail::decayed_t<T>>
inner_product(const detail::execution_policy_base<Policy>& policy, InputIt1 first1, InputIt1 last1, InputIt2 first2,
              T init) {
  return detail::dispatch<detail::inner_product_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::initial_value<T, InputIt1>>(policy, first1, last1, first2, init);
}

/// Returns `init` and all multiply(x[i], y[i]), combined by `add`.
template <class InputIt1, class InputIt2, class T, class BinaryOp1, class BinaryOp2,
          class = detail::iterator_call<InputIt1, InputIt2, BinaryOp1, BinaryOp2>>
IMPEL_HOST_DEVICE detail::decayed_t<T>
inner_product(InputIt1 first1, InputIt1 last1, InputIt2 first2, T init, BinaryOp1 add, BinaryOp2 multiply) {
  return detail::dispatch<detail::inner_product_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::callable<BinaryOp1, 2>, detail::callable<BinaryOp2, 2>>(
      detail::system_for<InputIt1, InputIt2>(), first1, last1, first2, init, add, multiply);
}

/// Returns `init` and all multiply(x[i], y[i]), combined by `add`.
template <class Policy, class InputIt1, class InputIt2, class T, class BinaryOp1, class BinaryOp2,
          class = detail::policy_call<Policy, InputIt1, InputIt2, BinaryOp1, BinaryOp2>>
IMPEL_HOST_DEVICE detail::result_t<Policy, detail::decayed_t<T>>
inner_product(const detail::execution_policy_base<Policy>& policy, InputIt1 first1, InputIt1 last1, InputIt2 first2,
              T init, BinaryOp1 add, BinaryOp2 multiply) {
  return detail::dispatch<detail::inner_product_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::callable<BinaryOp1, 2>, detail::callable<BinaryOp2, 2>>(policy, first1, last1, first2,
                                                                                          init, add, multiply);
}

IMPEL_NAMESPACE_END
