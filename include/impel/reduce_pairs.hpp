/// \file
/// A reduction over all pairs of elements, in the types that <impel/reduce.hpp> uses. The order depends on the length
/// alone, so every run gives the same bits. To learn which pair it was, zip the elements with a counting iterator.
///
/// - Defaults: the operator is plus.
/// - Preconditions: the operator is associative, and commutes. The total is trivially copyable.
/// - Aliasing: the input is only read.
/// - Scratch: several partial totals for each element.
/// - Waiting: a call waits for its result, unless impel::into takes it.
///
/// ```cpp
/// using namespace impel::placeholders;
/// impel::device_vector<int> sorted = {1, 7, 9, 20};
/// const int gap = impel::reduce_pairs(sorted.begin(), sorted.end(), _2 - _1, 1000, impel::minimum<int>());
/// std::cout << gap;  // Prints: 2
/// ```
#pragma once

#include "detail/algorithms/reduce_pairs.hpp"

IMPEL_NAMESPACE_BEGIN

/// Returns `init` and f(x[i], x[j]) for all i < j, combined by `op`.
template <class Policy, class InputIt, class PairFunction, class T, class BinaryOp = plus<detail::decayed_t<T>>,
          class = detail::policy_call<Policy, InputIt, PairFunction, BinaryOp>>
detail::result_t<Policy, detail::decayed_t<T>>
reduce_pairs(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, PairFunction f, T init,
             BinaryOp op = {}) {
  return detail::dispatch_from_host<detail::reduce_pairs_algorithm, detail::input<InputIt>,
                                    detail::callable<PairFunction, 2>, detail::callable<BinaryOp, 2>>(
      policy, first, last, f, init, op);
}

/// Returns `init` and f(x[i], x[j]) for all i < j, combined by `op`.
template <class InputIt, class PairFunction, class T, class BinaryOp = plus<detail::decayed_t<T>>,
          class = detail::iterator_call<InputIt, PairFunction, BinaryOp>>
detail::decayed_t<T>
reduce_pairs(InputIt first, InputIt last, PairFunction f, T init, BinaryOp op = {}) {
  return impel::reduce_pairs(detail::system_for<InputIt>(), first, last, f, init, op);
}

IMPEL_NAMESPACE_END
