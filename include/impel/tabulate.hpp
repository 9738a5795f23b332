/// \file
/// A range filled with a function of the position, which counts from 0. The calls happen in any order.
///
/// - Defaults: none.
/// - Preconditions: the elements exist already.
/// - Aliasing: the functor must not read another position of the range.
/// - Scratch: none.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// impel::device_vector<int> squares(4);
/// impel::tabulate(squares.begin(), squares.end(), [] IMPEL_HOST_DEVICE(int i) { return i * i; });
/// for (int x : squares) std::cout << x << ' ';  // Prints: 0 1 4 9
/// ```
#pragma once

#include "detail/algorithms/tabulate.hpp"

IMPEL_NAMESPACE_BEGIN

/// Assigns op(i) to element i.
template <class ForwardIt, class UnaryOp, class = detail::iterator_call<ForwardIt, UnaryOp>>
IMPEL_HOST_DEVICE void
tabulate(ForwardIt first, ForwardIt last, UnaryOp op) {
  detail::dispatch<detail::tabulate_algorithm, detail::output<ForwardIt>, detail::callable<UnaryOp, 1>>(
      detail::system_for<ForwardIt>(), first, last, op);
}

/// Assigns op(i) to element i.
template <class Policy, class ForwardIt, class UnaryOp, class = detail::policy_call<Policy, ForwardIt, UnaryOp>>
IMPEL_HOST_DEVICE void
tabulate(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, UnaryOp op) {
  detail::dispatch<detail::tabulate_algorithm, detail::output<ForwardIt>, detail::callable<UnaryOp, 1>>(policy, first,
                                                                                                        last, op);
}

IMPEL_NAMESPACE_END
