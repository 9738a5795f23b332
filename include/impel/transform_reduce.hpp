/// \file
/// A reduction of a function of the elements, in one pass. Its types and its order are those of <impel/reduce.hpp>.
///
/// - Defaults: none.
/// - Preconditions: the operator is associative. It need not commute.
/// - Aliasing: the input is only read.
/// - Scratch: that of a reduction.
/// - Waiting: a call waits for its result, unless impel::into takes it.
///
/// ```cpp
/// impel::device_vector<float> v = {3, 4};
/// const auto square = impel::square<float>();
/// std::cout << impel::transform_reduce(v.begin(), v.end(), square, 0.0F, impel::plus<float>());  // Prints: 25
/// ```
#pragma once

#include "detail/algorithms/transform_reduce.hpp"

IMPEL_NAMESPACE_BEGIN

/// Returns `init` and all f(x[i]), combined by `op`.
template <class InputIt, class UnaryOp, class T, class BinaryOp,
          class = detail::iterator_call<InputIt, UnaryOp, BinaryOp>>
IMPEL_HOST_DEVICE detail::decayed_t<T>
transform_reduce(InputIt first, InputIt last, UnaryOp f, T init, BinaryOp op) {
  return detail::dispatch<detail::transform_reduce_algorithm, detail::input<InputIt>, detail::callable<UnaryOp, 1>,
                          detail::callable<BinaryOp, 2>>(detail::system_for<InputIt>(), first, last, f, init, op);
}

/// Returns `init` and all f(x[i]), combined by `op`.
template <class Policy, class InputIt, class UnaryOp, class T, class BinaryOp,
          class = detail::policy_call<Policy, InputIt, UnaryOp, BinaryOp>>
IMPEL_HOST_DEVICE detail::result_t<Policy, detail::decayed_t<T>>
transform_reduce(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, UnaryOp f, T init,
                 BinaryOp op) {
  return detail::dispatch<detail::transform_reduce_algorithm, detail::input<InputIt>, detail::callable<UnaryOp, 1>,
                          detail::callable<BinaryOp, 2>>(policy, first, last, f, init, op);
}

IMPEL_NAMESPACE_END
