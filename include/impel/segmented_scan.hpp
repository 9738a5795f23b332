/// A scan of each segment [offsets[s], offsets[s + 1]) of a range, as the scans by key do it. Each returns the end of
/// the output, which may be the input. Where an element belongs to no segment, the output is left alone.
///
/// Wrong offsets are reported as by segmented_reduce. Nothing is then written, so a scan in place keeps its input.
#pragma once

#include "detail/algorithms/segmented_scan.hpp"

IMPEL_NAMESPACE_BEGIN

/// Writes the inclusive scan of each segment.
template <class Policy, class InputIt, class OffsetIt, class OutputIt, class BinaryOp = plus<>,
          class = detail::policy_call<Policy, InputIt, OffsetIt, OutputIt, BinaryOp>>
OutputIt segmented_inclusive_scan(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last,
                                  OffsetIt offsets_first, OffsetIt offsets_last, OutputIt result, BinaryOp op = {}) {
  return detail::dispatch_from_host<detail::segmented_inclusive_scan_algorithm, detail::input<InputIt>,
                                    detail::input<OffsetIt>, detail::output<OutputIt>, detail::callable<BinaryOp, 2>>(
      policy, first, last, offsets_first, offsets_last, result, op);
}

/// Writes the inclusive scan of each segment.
template <class InputIt, class OffsetIt, class OutputIt, class BinaryOp = plus<>,
          class = detail::iterator_call<InputIt, OffsetIt, OutputIt, BinaryOp>>
OutputIt segmented_inclusive_scan(InputIt first, InputIt last, OffsetIt offsets_first, OffsetIt offsets_last,
                                  OutputIt result, BinaryOp op = {}) {
  return impel::segmented_inclusive_scan(detail::system_for<InputIt, OffsetIt, OutputIt>(), first, last, offsets_first,
                                         offsets_last, result, op);
}

/// Writes the exclusive scan of each segment, starting from `init`.
template <class Policy, class InputIt, class OffsetIt, class OutputIt, class T = iterator_value_t<InputIt>,
          class BinaryOp = plus<>, class = detail::policy_call<Policy, InputIt, OffsetIt, OutputIt, BinaryOp>>
OutputIt segmented_exclusive_scan(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last,
                                  OffsetIt offsets_first, OffsetIt offsets_last, OutputIt result, T init = T(),
                                  BinaryOp op = {}) {
  return detail::dispatch_from_host<detail::segmented_exclusive_scan_algorithm, detail::input<InputIt>,
                                    detail::input<OffsetIt>, detail::output<OutputIt>, detail::callable<BinaryOp, 2>>(
      policy, first, last, offsets_first, offsets_last, result, init, op);
}

/// Writes the exclusive scan of each segment, starting from `init`.
template <class InputIt, class OffsetIt, class OutputIt, class T = iterator_value_t<InputIt>, class BinaryOp = plus<>,
          class = detail::iterator_call<InputIt, OffsetIt, OutputIt, BinaryOp>>
OutputIt segmented_exclusive_scan(InputIt first, InputIt last, OffsetIt offsets_first, OffsetIt offsets_last,
                                  OutputIt result, T init = T(), BinaryOp op = {}) {
  return impel::segmented_exclusive_scan(detail::system_for<InputIt, OffsetIt, OutputIt>(), first, last, offsets_first,
                                         offsets_last, result, init, op);
}

IMPEL_NAMESPACE_END
