/// \file
/// The range forms of the elementwise functions, of one range x or of two ranges x and y of one length.
#pragma once

#include "../adjacent_difference.hpp"
#include "../detail/ranges/projection.hpp"
#include "../transform.hpp"

IMPEL_NAMESPACE_BEGIN
namespace ranges {

/// Writes op(x[i]) at each position.
template <class Policy, class Range, class Output, class UnaryOp, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>, UnaryOp, Projection>>
in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>
transform(const detail::execution_policy_base<Policy>& policy, Range&& range, Output&& result, UnaryOp op,
          Projection proj = {}) {
  using T = detail::operand_value_t<Output>;
  const auto x = detail::projections_of(range, detail::as_source_of<T>(proj));
  return {ranges::end(range),
          impel::transform(policy, ranges::begin(x), ranges::end(x),
                           detail::with_at_least(ranges::ssize(range), result, "ranges::transform", "result"),
                           detail::for_elements_of<decltype(x)>(detail::as_source_of<T>(op)))};
}

/// Writes op(x[i]) at each position.
template <class Range, class Output, class UnaryOp, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range, Output>, UnaryOp, Projection>>
in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>
transform(Range&& range, Output&& result, UnaryOp op, Projection proj = {}) {
  return ranges::transform(detail::system_for_operands<Range, Output>(), std::forward<Range>(range),
                           std::forward<Output>(result), op, proj);
}

/// Writes op(x[i], y[i]) at each position.
template <class Policy, class Range1, class Range2, class Output, class BinaryOp, class Projection1 = identity<>,
          class Projection2 = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range1, Range2, Output>, BinaryOp, Projection1,
                                            Projection2>>
in_in_out_result<borrowed_iterator_t<Range1>, borrowed_output_t<Range2>, borrowed_output_t<Output>>
transform(const detail::execution_policy_base<Policy>& policy, Range1&& range1, Range2&& range2, Output&& result,
          BinaryOp op, Projection1 proj1 = {}, Projection2 proj2 = {}) {
  using T = detail::operand_value_t<Output>;
  const auto x = detail::projections_of(range1, detail::as_source_of<T>(proj1));
  const auto y = detail::with_exactly(ranges::ssize(range1), range2, "ranges::transform", "range2");
  return {
      ranges::end(range1), detail::position_after(y, ranges::ssize(range1)),
      impel::transform(policy, ranges::begin(x), ranges::end(x), detail::projecting(y, detail::as_source_of<T>(proj2)),
                       detail::with_at_least(ranges::ssize(range1), result, "ranges::transform", "result"), op)};
}

/// Writes op(x[i], y[i]) at each position.
template <class Range1, class Range2, class Output, class BinaryOp, class Projection1 = identity<>,
          class Projection2 = identity<>,
          class = detail::range_call<detail::operands<Range1, Range2, Output>, BinaryOp, Projection1, Projection2>>
in_in_out_result<borrowed_iterator_t<Range1>, borrowed_output_t<Range2>, borrowed_output_t<Output>>
transform(Range1&& range1, Range2&& range2, Output&& result, BinaryOp op, Projection1 proj1 = {},
          Projection2 proj2 = {}) {
  return ranges::transform(detail::system_for_operands<Range1, Range2, Output>(), std::forward<Range1>(range1),
                           std::forward<Range2>(range2), std::forward<Output>(result), op, proj1, proj2);
}

/// Writes op(x[i]) at each position where `pred` is true of x[i], and returns the end of the output.
template <class Policy, class Range, class Output, class UnaryOp, class Predicate, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>, UnaryOp, Predicate, Projection>>
borrowed_output_t<Output>
transform_if(const detail::execution_policy_base<Policy>& policy, Range&& range, Output&& result, UnaryOp op,
             Predicate pred, Projection proj = {}) {
  return impel::transform_if(policy, ranges::begin(range), ranges::end(range),
                             detail::with_at_least(ranges::ssize(range), result, "ranges::transform_if", "result"), op,
                             detail::projected_predicate<Range>(pred, proj));
}

/// Writes op(x[i]) at each position where `pred` is true of x[i], and returns the end of the output.
template <class Range, class Output, class UnaryOp, class Predicate, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range, Output>, UnaryOp, Predicate, Projection>>
borrowed_output_t<Output>
transform_if(Range&& range, Output&& result, UnaryOp op, Predicate pred, Projection proj = {}) {
  return ranges::transform_if(detail::system_for_operands<Range, Output>(), std::forward<Range>(range),
                              std::forward<Output>(result), op, pred, proj);
}

/// Writes op(x[i]) at each position where pred(stencil[i]) is true, and returns the end of the output.
template <class Policy, class Range, class Stencil, class Output, class UnaryOp, class Predicate,
          class = detail::policy_range_call<Policy, detail::operands<Range, Stencil, Output>, UnaryOp, Predicate>>
borrowed_output_t<Output>
transform_if(const detail::execution_policy_base<Policy>& policy, Range&& range, Stencil&& stencil, Output&& result,
             UnaryOp op, Predicate pred) {
  return impel::transform_if(policy, ranges::begin(range), ranges::end(range),
                             detail::with_exactly(ranges::ssize(range), stencil, "ranges::transform_if", "stencil"),
                             detail::with_at_least(ranges::ssize(range), result, "ranges::transform_if", "result"), op,
                             pred);
}

/// Writes op(x[i]) at each position where pred(stencil[i]) is true, and returns the end of the output.
template <class Range, class Stencil, class Output, class UnaryOp, class Predicate,
          class = detail::range_call<detail::operands<Range, Stencil, Output>, UnaryOp, Predicate>>
borrowed_output_t<Output>
transform_if(Range&& range, Stencil&& stencil, Output&& result, UnaryOp op, Predicate pred) {
  return ranges::transform_if(detail::system_for_operands<Range, Stencil, Output>(), std::forward<Range>(range),
                              std::forward<Stencil>(stencil), std::forward<Output>(result), op, pred);
}

/// Writes op(x[i], y[i]) at each position where pred(stencil[i]) is true, and returns the end of the output.
template <
    class Policy, class Range1, class Range2, class Stencil, class Output, class BinaryOp, class Predicate,
    class = detail::policy_range_call<Policy, detail::operands<Range1, Range2, Stencil, Output>, BinaryOp, Predicate>>
borrowed_output_t<Output>
transform_if(const detail::execution_policy_base<Policy>& policy, Range1&& range1, Range2&& range2, Stencil&& stencil,
             Output&& result, BinaryOp op, Predicate pred) {
  const std::ptrdiff_t n = ranges::ssize(range1);
  return impel::transform_if(policy, ranges::begin(range1), ranges::end(range1),
                             detail::with_exactly(n, range2, "ranges::transform_if", "range2"),
                             detail::with_exactly(n, stencil, "ranges::transform_if", "stencil"),
                             detail::with_at_least(n, result, "ranges::transform_if", "result"), op, pred);
}

/// Writes op(x[i], y[i]) at each position where pred(stencil[i]) is true, and returns the end of the output.
template <class Range1, class Range2, class Stencil, class Output, class BinaryOp, class Predicate,
          class = detail::range_call<detail::operands<Range1, Range2, Stencil, Output>, BinaryOp, Predicate>>
borrowed_output_t<Output>
transform_if(Range1&& range1, Range2&& range2, Stencil&& stencil, Output&& result, BinaryOp op, Predicate pred) {
  return ranges::transform_if(detail::system_for_operands<Range1, Range2, Stencil, Output>(),
                              std::forward<Range1>(range1), std::forward<Range2>(range2),
                              std::forward<Stencil>(stencil), std::forward<Output>(result), op, pred);
}

/// Writes op(x[i]) at each of the first `n` positions, and returns the end of the output.
template <class Policy, class Range, class Output, class UnaryOp,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>, UnaryOp>>
borrowed_output_t<Output>
transform_n(const detail::execution_policy_base<Policy>& policy, Range&& range, std::ptrdiff_t n, Output&& result,
            UnaryOp op) {
  return impel::transform_n(policy, detail::with_at_least(n, range, "ranges::transform_n", "range"), n,
                            detail::with_at_least(n, result, "ranges::transform_n", "result"), op);
}

/// Writes op(x[i]) at each of the first `n` positions, and returns the end of the output.
template <class Range, class Output, class UnaryOp,
          class = detail::range_call<detail::operands<Range, Output>, UnaryOp>>
borrowed_output_t<Output>
transform_n(Range&& range, std::ptrdiff_t n, Output&& result, UnaryOp op) {
  return ranges::transform_n(detail::system_for_operands<Range, Output>(), std::forward<Range>(range), n,
                             std::forward<Output>(result), op);
}

/// Writes op(x[i], y[i]) at each of the first `n` positions, and returns the end of the output.
template <class Policy, class Range1, class Range2, class Output, class BinaryOp,
          class = detail::policy_range_call<Policy, detail::operands<Range1, Range2, Output>, BinaryOp>>
borrowed_output_t<Output>
transform_n(const detail::execution_policy_base<Policy>& policy, Range1&& range1, std::ptrdiff_t n, Range2&& range2,
            Output&& result, BinaryOp op) {
  return impel::transform_n(policy, detail::with_at_least(n, range1, "ranges::transform_n", "range1"), n,
                            detail::with_at_least(n, range2, "ranges::transform_n", "range2"),
                            detail::with_at_least(n, result, "ranges::transform_n", "result"), op);
}

/// Writes op(x[i], y[i]) at each of the first `n` positions, and returns the end of the output.
template <class Range1, class Range2, class Output, class BinaryOp,
          class = detail::range_call<detail::operands<Range1, Range2, Output>, BinaryOp>>
borrowed_output_t<Output>
transform_n(Range1&& range1, std::ptrdiff_t n, Range2&& range2, Output&& result, BinaryOp op) {
  return ranges::transform_n(detail::system_for_operands<Range1, Range2, Output>(), std::forward<Range1>(range1), n,
                             std::forward<Range2>(range2), std::forward<Output>(result), op);
}

/// The same as transform_if, for the first `n` positions.
template <class Policy, class Range, class Output, class UnaryOp, class Predicate, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>, UnaryOp, Predicate, Projection>>
borrowed_output_t<Output>
transform_if_n(const detail::execution_policy_base<Policy>& policy, Range&& range, std::ptrdiff_t n, Output&& result,
               UnaryOp op, Predicate pred, Projection proj = {}) {
  return impel::transform_if_n(policy, detail::with_at_least(n, range, "ranges::transform_if_n", "range"), n,
                               detail::with_at_least(n, result, "ranges::transform_if_n", "result"), op,
                               detail::projected_predicate<Range>(pred, proj));
}

/// The same as transform_if, for the first `n` positions.
template <class Range, class Output, class UnaryOp, class Predicate, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range, Output>, UnaryOp, Predicate, Projection>>
borrowed_output_t<Output>
transform_if_n(Range&& range, std::ptrdiff_t n, Output&& result, UnaryOp op, Predicate pred, Projection proj = {}) {
  return ranges::transform_if_n(detail::system_for_operands<Range, Output>(), std::forward<Range>(range), n,
                                std::forward<Output>(result), op, pred, proj);
}

/// The same as transform_if with a stencil, for the first `n` positions.
template <class Policy, class Range, class Stencil, class Output, class UnaryOp, class Predicate,
          class = detail::policy_range_call<Policy, detail::operands<Range, Stencil, Output>, UnaryOp, Predicate>>
borrowed_output_t<Output>
transform_if_n(const detail::execution_policy_base<Policy>& policy, Range&& range, std::ptrdiff_t n, Stencil&& stencil,
               Output&& result, UnaryOp op, Predicate pred) {
  return impel::transform_if_n(policy, detail::with_at_least(n, range, "ranges::transform_if_n", "range"), n,
                               detail::with_at_least(n, stencil, "ranges::transform_if_n", "stencil"),
                               detail::with_at_least(n, result, "ranges::transform_if_n", "result"), op, pred);
}

/// The same as transform_if with a stencil, for the first `n` positions.
template <class Range, class Stencil, class Output, class UnaryOp, class Predicate,
          class = detail::range_call<detail::operands<Range, Stencil, Output>, UnaryOp, Predicate>>
borrowed_output_t<Output>
transform_if_n(Range&& range, std::ptrdiff_t n, Stencil&& stencil, Output&& result, UnaryOp op, Predicate pred) {
  return ranges::transform_if_n(detail::system_for_operands<Range, Stencil, Output>(), std::forward<Range>(range), n,
                                std::forward<Stencil>(stencil), std::forward<Output>(result), op, pred);
}

/// The same as transform_if of two ranges, for the first `n` positions.
template <
    class Policy, class Range1, class Range2, class Stencil, class Output, class BinaryOp, class Predicate,
    class = detail::policy_range_call<Policy, detail::operands<Range1, Range2, Stencil, Output>, BinaryOp, Predicate>>
borrowed_output_t<Output>
transform_if_n(const detail::execution_policy_base<Policy>& policy, Range1&& range1, std::ptrdiff_t n, Range2&& range2,
               Stencil&& stencil, Output&& result, BinaryOp op, Predicate pred) {
  return impel::transform_if_n(policy, detail::with_at_least(n, range1, "ranges::transform_if_n", "range1"), n,
                               detail::with_at_least(n, range2, "ranges::transform_if_n", "range2"),
                               detail::with_at_least(n, stencil, "ranges::transform_if_n", "stencil"),
                               detail::with_at_least(n, result, "ranges::transform_if_n", "result"), op, pred);
}

/// The same as transform_if of two ranges, for the first `n` positions.
template <class Range1, class Range2, class Stencil, class Output, class BinaryOp, class Predicate,
          class = detail::range_call<detail::operands<Range1, Range2, Stencil, Output>, BinaryOp, Predicate>>
borrowed_output_t<Output>
transform_if_n(Range1&& range1, std::ptrdiff_t n, Range2&& range2, Stencil&& stencil, Output&& result, BinaryOp op,
               Predicate pred) {
  return ranges::transform_if_n(detail::system_for_operands<Range1, Range2, Stencil, Output>(),
                                std::forward<Range1>(range1), n, std::forward<Range2>(range2),
                                std::forward<Stencil>(stencil), std::forward<Output>(result), op, pred);
}

/// Writes the first element, then op(x[i], x[i - 1]) for each later one. Returns the end of the output.
template <class Policy, class Range, class Output, class BinaryOp = minus<range_value_t<Range>>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>, BinaryOp>>
borrowed_output_t<Output>
adjacent_difference(const detail::execution_policy_base<Policy>& policy, Range&& range, Output&& result,
                    BinaryOp op = {}) {
  return impel::adjacent_difference(
      policy, ranges::begin(range), ranges::end(range),
      detail::with_at_least(ranges::ssize(range), result, "ranges::adjacent_difference", "result"), op);
}

/// Writes the first element, then op(x[i], x[i - 1]) for each later one. Returns the end of the output.
template <class Range, class Output, class BinaryOp = minus<range_value_t<Range>>,
          class = detail::range_call<detail::operands<Range, Output>, BinaryOp>>
borrowed_output_t<Output>
adjacent_difference(Range&& range, Output&& result, BinaryOp op = {}) {
  return ranges::adjacent_difference(detail::system_for_operands<Range, Output>(), std::forward<Range>(range),
                                     std::forward<Output>(result), op);
}

}  // namespace ranges
IMPEL_NAMESPACE_END
