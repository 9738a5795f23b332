/// \file
/// A reduction of values into the slots that their indices name. The indices need not be sorted, and may repeat. It
/// does what this loop does:
///
///     for (i = 0; i < n; ++i) result[map[i]] = op(result[map[i]], values[i]);
///
/// Totals have the type of op(result[0], values[0]), and are converted once. A slot that no index names keeps its bits.
///
/// A sum of floats or of doubles has the same bits on every backend and for every order of the input. A slot's terms,
/// of which its initial value is one, are rounded at the 40th bit of the greatest (the 72nd for double), added exactly,
/// and rounded once. So the error of m terms is at most half a unit in the last place plus m * 2^-39 (2^-71) times the
/// greatest term, and never exceeds the bound of a plain sum. A sum is NaN if a term is, or if there are infinities of
/// both signs. It is infinite if a term is, or if the rounded total overflows. It is -0.0 only if every term is. A slot
/// that is NaN already keeps its bits.
///
/// Sums of integers wrap around. `minimum` and `maximum` of numbers give NaN if a term is NaN, and put -0.0 below +0.0.
/// Any other operator takes a sort of a copy of the input, and its rounding depends on their order. That includes a sum
/// by a lambda, and one of vectors or complex numbers: for the same bits in any order, use `plus` on each component.
///
/// - Defaults: the operator is plus.
/// - Preconditions: the operator is associative, and need not commute. An index outside the result is
///   std::invalid_argument, and no slot then changes.
/// - Aliasing: the values and the indices may be read more than once, and must not overlap the result.
/// - Scratch: a table for each block or thread, and for over a few thousand slots, one or two copies of the values and
///   indices.
/// - Waiting: a call can be queued. It then leaves such an exception to its stream's next wait.
///
/// ```cpp
/// impel::device_vector<float> mass = {0.5F, 1, 2, 4}, density(3);
/// impel::device_vector<int> cell = {2, 0, 2, 0};
/// impel::scatter_reduce(mass.begin(), mass.end(), cell.begin(), density.begin(), density.end());
/// for (float x : density) std::cout << x << ' ';  // Prints: 5 0 2.5
/// ```
#pragma once

#include "detail/algorithms/scatter_reduce.hpp"

IMPEL_NAMESPACE_BEGIN

/// Combines values[i] into result[map[i]], for each i.
template <class Policy, class ValueIt, class MapIt, class ResultIt, class BinaryOp = plus<>,
          class = detail::policy_call<Policy, ValueIt, MapIt, ResultIt, BinaryOp>>
void
scatter_reduce(const detail::execution_policy_base<Policy>& policy, ValueIt values_first, ValueIt values_last,
               MapIt map_first, ResultIt result_first, ResultIt result_last, BinaryOp op = {}) {
  detail::dispatch_from_host<detail::scatter_reduce_algorithm, detail::input<ValueIt>, detail::input<MapIt>,
                             detail::output<ResultIt>, detail::callable<BinaryOp, 2>>(
      policy, values_first, values_last, map_first, result_first, result_last, op);
}

/// Combines values[i] into result[map[i]], for each i.
template <class ValueIt, class MapIt, class ResultIt, class BinaryOp = plus<>,
          class = detail::iterator_call<ValueIt, MapIt, ResultIt, BinaryOp>>
void
scatter_reduce(ValueIt values_first, ValueIt values_last, MapIt map_first, ResultIt result_first, ResultIt result_last,
               BinaryOp op = {}) {
  impel::scatter_reduce(detail::system_for<ValueIt, MapIt, ResultIt>(), values_first, values_last, map_first,
                        result_first, result_last, op);
}

IMPEL_NAMESPACE_END
