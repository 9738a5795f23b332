/// \file
/// The range forms of the scans. Each returns the end of the output.
#pragma once

#include "../detail/ranges/projection.hpp"
#include "../scan.hpp"
#include "../transform_scan.hpp"

IMPEL_NAMESPACE_BEGIN
namespace ranges {

/// Writes the running totals, each of which includes its own element.
template <class Policy, class Range, class Output, class BinaryOp = plus<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>, BinaryOp>>
borrowed_output_t<Output>
inclusive_scan(const detail::execution_policy_base<Policy>& policy, Range&& range, Output&& result, BinaryOp op = {}) {
  return impel::inclusive_scan(policy, ranges::begin(range), ranges::end(range),
                               detail::with_at_least(ranges::ssize(range), result, "ranges::inclusive_scan", "result"),
                               op);
}

/// Writes the running totals, each of which includes its own element.
template <class Range, class Output, class BinaryOp = plus<>,
          class = detail::range_call<detail::operands<Range, Output>, BinaryOp>>
borrowed_output_t<Output>
inclusive_scan(Range&& range, Output&& result, BinaryOp op = {}) {
  return ranges::inclusive_scan(detail::system_for_operands<Range, Output>(), std::forward<Range>(range),
                                std::forward<Output>(result), op);
}

/// Writes the running totals from `init`, each of which includes its own element.
template <class Policy, class Range, class Output, class T, class BinaryOp,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>, BinaryOp>>
borrowed_output_t<Output>
inclusive_scan(const detail::execution_policy_base<Policy>& policy, Range&& range, Output&& result, T init,
               BinaryOp op) {
  return impel::inclusive_scan(policy, ranges::begin(range), ranges::end(range),
                               detail::with_at_least(ranges::ssize(range), result, "ranges::inclusive_scan", "result"),
                               init, op);
}

/// Writes the running totals from `init`, each of which includes its own element.
template <class Range, class Output, class T, class BinaryOp,
          class = detail::range_call<detail::operands<Range, Output>, BinaryOp>>
borrowed_output_t<Output>
inclusive_scan(Range&& range, Output&& result, T init, BinaryOp op) {
  return ranges::inclusive_scan(detail::system_for_operands<Range, Output>(), std::forward<Range>(range),
                                std::forward<Output>(result), init, op);
}

/// Writes the running totals from `init`, each of which stops before its own element.
template <class Policy, class Range, class Output, class T = range_value_t<Range>, class BinaryOp = plus<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>, BinaryOp>>
borrowed_output_t<Output>
exclusive_scan(const detail::execution_policy_base<Policy>& policy, Range&& range, Output&& result, T init = T(),
               BinaryOp op = {}) {
  static_cast<void>(detail::initial_value<T, iterator_t<Range>>::holds);
  return impel::exclusive_scan(policy, ranges::begin(range), ranges::end(range),
                               detail::with_at_least(ranges::ssize(range), result, "ranges::exclusive_scan", "result"),
                               init, op);
}

/// Writes the running totals from `init`, each of which stops before its own element.
template <class Range, class Output, class T = range_value_t<Range>, class BinaryOp = plus<>,
          class = detail::range_call<detail::operands<Range, Output>, BinaryOp>>
borrowed_output_t<Output>
exclusive_scan(Range&& range, Output&& result, T init = T(), BinaryOp op = {}) {
  return ranges::exclusive_scan(detail::system_for_operands<Range, Output>(), std::forward<Range>(range),
                                std::forward<Output>(result), init, op);
}

/// Writes an inclusive scan of the values of each run of equal keys.
template <class Policy, class Keys, class Values, class Output, class BinaryPredicate = equal_to<>,
          class BinaryOp = plus<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Keys, Values, Output>, BinaryPredicate, BinaryOp,
                                            Projection>>
borrowed_output_t<Output>
inclusive_scan_by_key(const detail::execution_policy_base<Policy>& policy, Keys&& keys, Values&& values,
                      Output&& result, BinaryPredicate pred = {}, BinaryOp op = {}, Projection proj = {}) {
  return impel::inclusive_scan_by_key(
      policy, ranges::begin(keys), ranges::end(keys),
      detail::with_exactly(ranges::ssize(keys), values, "ranges::inclusive_scan_by_key", "values"),
      detail::with_at_least(ranges::ssize(keys), result, "ranges::inclusive_scan_by_key", "result"),
      detail::projected_test<2>(pred, proj), op);
}

/// Writes an inclusive scan of the values of each run of equal keys.
template <class Keys, class Values, class Output, class BinaryPredicate = equal_to<>, class BinaryOp = plus<>,
          class Projection = identity<>,
          class = detail::range_call<detail::operands<Keys, Values, Output>, BinaryPredicate, BinaryOp, Projection>>
borrowed_output_t<Output>
inclusive_scan_by_key(Keys&& keys, Values&& values, Output&& result, BinaryPredicate pred = {}, BinaryOp op = {},
                      Projection proj = {}) {
  return ranges::inclusive_scan_by_key(detail::system_for_operands<Keys, Values, Output>(), std::forward<Keys>(keys),
                                       std::forward<Values>(values), std::forward<Output>(result), pred, op, proj);
}

/// Writes an exclusive scan from `init` of the values of each run of equal keys.
template <class Policy, class Keys, class Values, class Output, class T = iterator_value_t<detail::start_t<Values>>,
          class BinaryPredicate = equal_to<>, class BinaryOp = plus<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Keys, Values, Output>, BinaryPredicate, BinaryOp,
                                            Projection>>
borrowed_output_t<Output>
exclusive_scan_by_key(const detail::execution_policy_base<Policy>& policy, Keys&& keys, Values&& values,
                      Output&& result, T init = T(), BinaryPredicate pred = {}, BinaryOp op = {},
                      Projection proj = {}) {
  return impel::exclusive_scan_by_key(
      policy, ranges::begin(keys), ranges::end(keys),
      detail::with_exactly(ranges::ssize(keys), values, "ranges::exclusive_scan_by_key", "values"),
      detail::with_at_least(ranges::ssize(keys), result, "ranges::exclusive_scan_by_key", "result"), init,
      detail::projected_test<2>(pred, proj), op);
}

/// Writes an exclusive scan from `init` of the values of each run of equal keys.
template <class Keys, class Values, class Output, class T = iterator_value_t<detail::start_t<Values>>,
          class BinaryPredicate = equal_to<>, class BinaryOp = plus<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Keys, Values, Output>, BinaryPredicate, BinaryOp, Projection>>
borrowed_output_t<Output>
exclusive_scan_by_key(Keys&& keys, Values&& values, Output&& result, T init = T(), BinaryPredicate pred = {},
                      BinaryOp op = {}, Projection proj = {}) {
  return ranges::exclusive_scan_by_key(detail::system_for_operands<Keys, Values, Output>(), std::forward<Keys>(keys),
                                       std::forward<Values>(values), std::forward<Output>(result), init, pred, op,
                                       proj);
}

/// Writes the inclusive scan of f(x[i]).
template <class Policy, class Range, class Output, class UnaryOp, class BinaryOp = plus<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>, UnaryOp, BinaryOp>>
borrowed_output_t<Output>
transform_inclusive_scan(const detail::execution_policy_base<Policy>& policy, Range&& range, Output&& result, UnaryOp f,
                         BinaryOp op = {}) {
  return impel::transform_inclusive_scan(
      policy, ranges::begin(range), ranges::end(range),
      detail::with_at_least(ranges::ssize(range), result, "ranges::transform_inclusive_scan", "result"),
      detail::as_reader(f), op);
}

/// Writes the inclusive scan of f(x[i]).
template <class Range, class Output, class UnaryOp, class BinaryOp = plus<>,
          class = detail::range_call<detail::operands<Range, Output>, UnaryOp, BinaryOp>>
borrowed_output_t<Output>
transform_inclusive_scan(Range&& range, Output&& result, UnaryOp f, BinaryOp op = {}) {
  return ranges::transform_inclusive_scan(detail::system_for_operands<Range, Output>(), std::forward<Range>(range),
                                          std::forward<Output>(result), f, op);
}

/// Writes the inclusive scan of f(x[i]), starting from `init`.
template <class Policy, class Range, class Output, class UnaryOp, class T, class BinaryOp,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>, UnaryOp, BinaryOp>>
borrowed_output_t<Output>
transform_inclusive_scan(const detail::execution_policy_base<Policy>& policy, Range&& range, Output&& result, UnaryOp f,
                         T init, BinaryOp op) {
  return impel::transform_inclusive_scan(
      policy, ranges::begin(range), ranges::end(range),
      detail::with_at_least(ranges::ssize(range), result, "ranges::transform_inclusive_scan", "result"),
      detail::as_source_of<T>(f), init, op);
}

/// Writes the inclusive scan of f(x[i]), starting from `init`.
template <class Range, class Output, class UnaryOp, class T, class BinaryOp,
          class = detail::range_call<detail::operands<Range, Output>, UnaryOp, BinaryOp>>
borrowed_output_t<Output>
transform_inclusive_scan(Range&& range, Output&& result, UnaryOp f, T init, BinaryOp op) {
  return ranges::transform_inclusive_scan(detail::system_for_operands<Range, Output>(), std::forward<Range>(range),
                                          std::forward<Output>(result), f, init, op);
}

/// Writes the exclusive scan of f(x[i]), starting from `init`.
template <class Policy, class Range, class Output, class UnaryOp, class T, class BinaryOp = plus<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>, UnaryOp, BinaryOp>>
borrowed_output_t<Output>
transform_exclusive_scan(const detail::execution_policy_base<Policy>& policy, Range&& range, Output&& result, UnaryOp f,
                         T init, BinaryOp op = {}) {
  return impel::transform_exclusive_scan(
      policy, ranges::begin(range), ranges::end(range),
      detail::with_at_least(ranges::ssize(range), result, "ranges::transform_exclusive_scan", "result"),
      detail::as_source_of<T>(f), init, op);
}

/// Writes the exclusive scan of f(x[i]), starting from `init`.
template <class Range, class Output, class UnaryOp, class T, class BinaryOp = plus<>,
          class = detail::range_call<detail::operands<Range, Output>, UnaryOp, BinaryOp>>
borrowed_output_t<Output>
transform_exclusive_scan(Range&& range, Output&& result, UnaryOp f, T init, BinaryOp op = {}) {
  return ranges::transform_exclusive_scan(detail::system_for_operands<Range, Output>(), std::forward<Range>(range),
                                          std::forward<Output>(result), f, init, op);
}

}  // namespace ranges
IMPEL_NAMESPACE_END
