/// \file
/// The range forms of the copies. copy and copy_n may copy between the host and a device.
#pragma once

#include "../batched_copy.hpp"
#include "../copy.hpp"
#include "../detail/ranges/bounded_output.hpp"
#include "../detail/ranges/projection.hpp"
#include "../detail/ranges/touched_arrays.hpp"
#include "../swap_ranges.hpp"
#include "../uninitialized_copy.hpp"

IMPEL_NAMESPACE_BEGIN
namespace ranges {

/// Assigns each element to its place in the output, which may overlap the range. Of a gathered array, it can
/// detect an overlap only with the start.
template <class Policy, class Range, class Output,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>>>
in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>
copy(const detail::execution_policy_base<Policy>& policy, Range&& range, Output&& result) {
  const std::ptrdiff_t n = ranges::ssize(range);
  const auto first = detail::with_at_least(n, result, "ranges::copy", "result");
  if constexpr (detail::may_overlap_v<Policy, iterator_t<Range>, detail::start_t<Output>>) {
    if (detail::try_overlapping_copy(detail::backend_for(detail::derived_cast(detail::strip_const(policy))),
                                     ranges::begin(range), n, first))
      return {ranges::end(range), first + n};
  }
  return {ranges::end(range), impel::copy(policy, ranges::begin(range), ranges::end(range), first)};
}

/// Assigns each element to its place in the output, which may overlap the range. Of a gathered array, it can
/// detect an overlap only with the start.
template <class Range, class Output, class = detail::range_call<detail::operands<Range, Output>>>
in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>
copy(Range&& range, Output&& result) {
  return ranges::copy(detail::system_for_operands<Range, Output>(), std::forward<Range>(range),
                      std::forward<Output>(result));
}

/// Copies the first `n` elements.
template <class Policy, class Range, class Output,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>>>
in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>
copy_n(const detail::execution_policy_base<Policy>& policy, Range&& range, std::ptrdiff_t n, Output&& result) {
  const auto first = detail::with_at_least(n, range, "ranges::copy_n", "range");
  return {detail::position_after(first, n),
          impel::copy_n(policy, first, n, detail::with_at_least(n, result, "ranges::copy_n", "result"))};
}

/// Copies the first `n` elements.
template <class Range, class Output, class = detail::range_call<detail::operands<Range, Output>>>
in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>
copy_n(Range&& range, std::ptrdiff_t n, Output&& result) {
  return ranges::copy_n(detail::system_for_operands<Range, Output>(), std::forward<Range>(range), n,
                        std::forward<Output>(result));
}

/// Copies the elements for which `pred` is true.
template <class Policy, class Range, class Output, class Predicate, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>, Predicate, Projection>>
detail::result_t<Policy, in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>>
copy_if(const detail::execution_policy_base<Policy>& policy, Range&& range, Output&& result, Predicate pred,
        Projection proj = {}) {
  const auto write = [&](auto out) {
    return impel::copy_if(policy, ranges::begin(range), ranges::end(range), out,
                          detail::projected_predicate<Range>(pred, proj));
  };
  return detail::result_of<in_out_result>(
      [&] { return detail::write_within(policy, "ranges::copy_if", ranges::ssize(range), write, result); },
      ranges::end(range));
}

/// Copies the elements for which `pred` is true.
template <class Range, class Output, class Predicate, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range, Output>, Predicate, Projection>>
in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>
copy_if(Range&& range, Output&& result, Predicate pred, Projection proj = {}) {
  return ranges::copy_if(detail::system_for_operands<Range, Output>(), std::forward<Range>(range),
                         std::forward<Output>(result), pred, proj);
}

/// Copies element i if pred(stencil[i]) is true.
template <class Policy, class Range, class Stencil, class Output, class Predicate,
          class = detail::policy_range_call<Policy, detail::operands<Range, Stencil, Output>, Predicate>>
detail::result_t<Policy, in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>>
copy_if(const detail::execution_policy_base<Policy>& policy, Range&& range, Stencil&& stencil, Output&& result,
        Predicate pred) {
  const auto flags = detail::with_exactly(ranges::ssize(range), stencil, "ranges::copy_if", "stencil");
  const auto write = [&](auto out) {
    return impel::copy_if(policy, ranges::begin(range), ranges::end(range), flags, out, pred);
  };
  return detail::result_of<in_out_result>(
      [&] { return detail::write_within(policy, "ranges::copy_if", ranges::ssize(range), write, result); },
      ranges::end(range));
}

/// Copies element i if pred(stencil[i]) is true.
template <class Range, class Stencil, class Output, class Predicate,
          class = detail::range_call<detail::operands<Range, Stencil, Output>, Predicate>>
in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>
copy_if(Range&& range, Stencil&& stencil, Output&& result, Predicate pred) {
  return ranges::copy_if(detail::system_for_operands<Range, Stencil, Output>(), std::forward<Range>(range),
                         std::forward<Stencil>(stencil), std::forward<Output>(result), pred);
}

/// Copy-constructs each element in its place in the output.
template <class Policy, class Range, class Output,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>>>
in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>
uninitialized_copy(const detail::execution_policy_base<Policy>& policy, Range&& range, Output&& result) {
  return {ranges::end(range), impel::uninitialized_copy(policy, ranges::begin(range), ranges::end(range),
                                                        detail::with_at_least(ranges::ssize(range), result,
                                                                              "ranges::uninitialized_copy", "result"))};
}

/// Copy-constructs each element in its place in the output.
template <class Range, class Output, class = detail::range_call<detail::operands<Range, Output>>>
in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>
uninitialized_copy(Range&& range, Output&& result) {
  return ranges::uninitialized_copy(detail::system_for_operands<Range, Output>(), std::forward<Range>(range),
                                    std::forward<Output>(result));
}

/// Copy-constructs the first `n` elements in the output.
template <class Policy, class Range, class Output,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>>>
in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>
uninitialized_copy_n(const detail::execution_policy_base<Policy>& policy, Range&& range, std::ptrdiff_t n,
                     Output&& result) {
  const auto first = detail::with_at_least(n, range, "ranges::uninitialized_copy_n", "range");
  return {detail::position_after(first, n),
          impel::uninitialized_copy_n(policy, first, n,
                                      detail::with_at_least(n, result, "ranges::uninitialized_copy_n", "result"))};
}

/// Copy-constructs the first `n` elements in the output.
template <class Range, class Output, class = detail::range_call<detail::operands<Range, Output>>>
in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>
uninitialized_copy_n(Range&& range, std::ptrdiff_t n, Output&& result) {
  return ranges::uninitialized_copy_n(detail::system_for_operands<Range, Output>(), std::forward<Range>(range), n,
                                      std::forward<Output>(result));
}

/// Swaps the elements at each position of two ranges of one length.
template <class Policy, class Range1, class Range2,
          class = detail::policy_range_call<Policy, detail::operands<Range1, Range2>>>
in_in_result<borrowed_iterator_t<Range1>, borrowed_output_t<Range2>>
swap_ranges(const detail::execution_policy_base<Policy>& policy, Range1&& range1, Range2&& range2) {
  return {ranges::end(range1),
          impel::swap_ranges(policy, ranges::begin(range1), ranges::end(range1),
                             detail::with_exactly(ranges::ssize(range1), range2, "ranges::swap_ranges", "range2"))};
}

/// Swaps the elements at each position of two ranges of one length.
template <class Range1, class Range2, class = detail::range_call<detail::operands<Range1, Range2>>>
in_in_result<borrowed_iterator_t<Range1>, borrowed_output_t<Range2>>
swap_ranges(Range1&& range1, Range2&& range2) {
  return ranges::swap_ranges(detail::system_for_operands<Range1, Range2>(), std::forward<Range1>(range1),
                             std::forward<Range2>(range2));
}

/// Copies sizes[k] elements from sources[k] to destinations[k], for each k.
template <class Policy, class Sources, class Destinations, class Sizes,
          class = detail::policy_range_call<Policy, detail::operands<Sources, Destinations, Sizes>>>
void
batched_copy(const detail::execution_policy_base<Policy>& policy, Sources&& sources, Destinations&& destinations,
             Sizes&& sizes) {
  impel::batched_copy(
      policy, ranges::begin(sources), ranges::end(sources),
      detail::with_exactly(ranges::ssize(sources), destinations, "ranges::batched_copy", "destinations"),
      detail::with_exactly(ranges::ssize(sources), sizes, "ranges::batched_copy", "sizes"));
}

/// Copies sizes[k] elements from sources[k] to destinations[k], for each k.
template <class Sources, class Destinations, class Sizes,
          class = detail::range_call<detail::operands<Sources, Destinations, Sizes>>>
void
batched_copy(Sources&& sources, Destinations&& destinations, Sizes&& sizes) {
  ranges::batched_copy(detail::system_for_operands<Sources, Destinations, Sizes>(), std::forward<Sources>(sources),
                       std::forward<Destinations>(destinations), std::forward<Sizes>(sizes));
}

}  // namespace ranges
IMPEL_NAMESPACE_END
