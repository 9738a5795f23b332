/// \file
/// A reduction of each segment [offsets[s], offsets[s + 1]) of a range. Every backend gives the same bits, wherever the
/// segment lies.
///
/// - Defaults: the operator is plus, and `init`, which an empty segment gets, is T(0).
/// - Preconditions: the operator is associative, and need not commute. Offsets that descend or leave the range are
///   std::invalid_argument, and the output is then unspecified.
/// - Aliasing: the output must not overlap an input.
/// - Scratch: partial totals for the long segments.
/// - Waiting: a call can be queued. It then leaves such an exception to its stream's next wait.
///
/// ```cpp
/// impel::device_vector<int> v = {1, 2, 3, 4, 5}, offsets = {0, 2, 2, 5}, totals(3);
/// impel::segmented_reduce(v.begin(), v.end(), offsets.begin(), offsets.end(), totals.begin());
/// for (int x : totals) std::cout << x << ' ';  // Prints: 3 0 12
/// ```
#pragma once

#include "detail/algorithms/segmented_reduce.hpp"

IMPEL_NAMESPACE_BEGIN

/// Writes, for each segment, what reduce_into would for it. Returns the end of the output.
template <class Policy, class InputIt, class OffsetIt, class OutputIt, class T = iterator_value_t<InputIt>,
          class BinaryOp = plus<detail::decayed_t<T>>,
          class = detail::policy_call<Policy, InputIt, OffsetIt, OutputIt, BinaryOp>>
OutputIt
segmented_reduce(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last,
                 OffsetIt offsets_first, OffsetIt offsets_last, OutputIt result, T init = detail::zero<T>(),
                 BinaryOp op = {}) {
  return detail::dispatch_from_host<detail::segmented_reduce_algorithm, detail::input<InputIt>, detail::input<OffsetIt>,
                                    detail::output<OutputIt>, detail::callable<BinaryOp, 2>>(
      policy, first, last, offsets_first, offsets_last, result, init, op);
}

/// Writes, for each segment, what reduce_into would for it. Returns the end of the output.
template <class InputIt, class OffsetIt, class OutputIt, class T = iterator_value_t<InputIt>,
          class BinaryOp = plus<detail::decayed_t<T>>,
          class = detail::iterator_call<InputIt, OffsetIt, OutputIt, BinaryOp>>
OutputIt
segmented_reduce(InputIt first, InputIt last, OffsetIt offsets_first, OffsetIt offsets_last, OutputIt result,
                 T init = detail::zero<T>(), BinaryOp op = {}) {
  return impel::segmented_reduce(detail::system_for<InputIt, OffsetIt, OutputIt>(), first, last, offsets_first,
                                 offsets_last, result, init, op);
}

IMPEL_NAMESPACE_END
