/// \file
/// A scan of each segment [offsets[s], offsets[s + 1]) of a range, as the scans by key do it. Each returns the end of
/// the output. Where an element belongs to no segment, the output is left alone.
///
/// - Defaults: the operator is plus, and `init` is T().
/// - Preconditions: the operator is associative, and need not commute. Offsets that descend or leave the range are
///   std::invalid_argument. Nothing is then written, so a scan in place keeps its input.
/// - Aliasing: the output may be the input, and must not overlap it otherwise.
/// - Scratch: a bit an element, and that of a scan.
/// - Waiting: a call can be queued. It then leaves such an exception to its stream's next wait.
///
/// ```cpp
/// impel::device_vector<int> v = {1, 2, 3, 4, 5}, offsets = {0, 2, 5};
/// impel::segmented_inclusive_scan(v.begin(), v.end(), offsets.begin(), offsets.end(), v.begin());
/// for (int x : v) std::cout << x << ' ';  // Prints: 1 3 3 7 12
/// ```
#pragma once

#include "detail/algorithms/segmented_scan.hpp"

IMPEL_NAMESPACE_BEGIN

/// Writes the inclusive scan of each segment.
template <class Policy, class InputIt, class OffsetIt, class OutputIt, class BinaryOp = plus<>,
          class = detail::policy_call<Policy, InputIt, OffsetIt, OutputIt, BinaryOp>>
OutputIt
segmented_inclusive_scan(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last,
                         OffsetIt offsets_first, OffsetIt offsets_last, OutputIt result, BinaryOp op = {}) {
  return detail::dispatch_from_host<detail::segmented_inclusive_scan_algorithm, detail::input<InputIt>,
                                    detail::input<OffsetIt>, detail::output<OutputIt>, detail::callable<BinaryOp, 2>>(
      policy, first, last, offsets_first, offsets_last, result, op);
}

/// Writes the inclusive scan of each segment.
template <class InputIt, class OffsetIt, class OutputIt, class BinaryOp = plus<>,
          class = detail::iterator_call<InputIt, OffsetIt, OutputIt, BinaryOp>>
OutputIt
segmented_inclusive_scan(InputIt first, InputIt last, OffsetIt offsets_first, OffsetIt offsets_last, OutputIt result,
                         BinaryOp op = {}) {
  return impel::segmented_inclusive_scan(detail::system_for<InputIt, OffsetIt, OutputIt>(), first, last, offsets_first,
                                         offsets_last, result, op);
}

/// Writes the exclusive scan of each segment, starting from `init`.
template <class Policy, class InputIt, class OffsetIt, class OutputIt, class T = iterator_value_t<InputIt>,
          class BinaryOp = plus<>, class = detail::policy_call<Policy, InputIt, OffsetIt, OutputIt, BinaryOp>>
OutputIt
segmented_exclusive_scan(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last,
                         OffsetIt offsets_first, OffsetIt offsets_last, OutputIt result, T init = T(),
                         BinaryOp op = {}) {
  return detail::dispatch_from_host<detail::segmented_exclusive_scan_algorithm, detail::input<InputIt>,
                                    detail::input<OffsetIt>, detail::output<OutputIt>, detail::callable<BinaryOp, 2>>(
      policy, first, last, offsets_first, offsets_last, result, init, op);
}

/// Writes the exclusive scan of each segment, starting from `init`.
template <class InputIt, class OffsetIt, class OutputIt, class T = iterator_value_t<InputIt>, class BinaryOp = plus<>,
          class = detail::iterator_call<InputIt, OffsetIt, OutputIt, BinaryOp>>
OutputIt
segmented_exclusive_scan(InputIt first, InputIt last, OffsetIt offsets_first, OffsetIt offsets_last, OutputIt result,
                         T init = T(), BinaryOp op = {}) {
  return impel::segmented_exclusive_scan(detail::system_for<InputIt, OffsetIt, OutputIt>(), first, last, offsets_first,
                                         offsets_last, result, init, op);
}

IMPEL_NAMESPACE_END
