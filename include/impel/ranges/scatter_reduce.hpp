/// \file
/// The range forms of the reductions by unsorted positions, bins and keys.
#pragma once

#include "../detail/ranges/bins.hpp"
#include "../detail/ranges/bounded_output.hpp"
#include "../detail/ranges/projection.hpp"
#include "../reduce_by_unsorted_key.hpp"
#include "../scatter_reduce.hpp"

IMPEL_NAMESPACE_BEGIN
namespace ranges {

/// Combines proj(values[i]) into result[map[i]], for each i.
template <class Policy, class Values, class Map, class Result, class BinaryOp = plus<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Values, Map, Result>, BinaryOp, Projection>>
void
scatter_reduce(const detail::execution_policy_base<Policy>& policy, Values&& values, Map&& map, Result&& result,
               BinaryOp op = {}, Projection proj = {}) {
  static_assert(is_range_v<Result>,
                "impel: the result of scatter_reduce must be a range, whose length limits the indices");
  const auto items = detail::keys_of(values, detail::as_source_of<detail::operand_value_t<Result>>(proj));
  impel::scatter_reduce(policy, ranges::begin(items), ranges::end(items),
                        detail::with_exactly(ranges::ssize(values), map, "ranges::scatter_reduce", "map"),
                        ranges::begin(result), ranges::end(result), op);
}

/// Combines proj(values[i]) into result[map[i]], for each i.
template <class Values, class Map, class Result, class BinaryOp = plus<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Values, Map, Result>, BinaryOp, Projection>>
void
scatter_reduce(Values&& values, Map&& map, Result&& result, BinaryOp op = {}, Projection proj = {}) {
  ranges::scatter_reduce(detail::system_for_operands<Values, Map, Result>(), std::forward<Values>(values),
                         std::forward<Map>(map), std::forward<Result>(result), op, proj);
}

/// Bins between the ascending edges of a range, which has one more element than there are bins.
template <class Range>
detail::counted_edges<iterator_t<Range>>
bins_between(Range&& edges) {
  static_assert(is_borrowed_range_v<Range>, "impel: the edges in a temporary container would dangle. Give it a name");
  return {{ranges::begin(edges), ranges::end(edges)}};
}

/// Overwrites each count with the number of elements in its bin.
template <class Policy, class Range, class Counts, class Bins, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Counts>, Bins, Projection>>
void
histogram(const detail::execution_policy_base<Policy>& policy, Range&& range, Counts&& counts, Bins bins,
          Projection proj = {}) {
  const auto items = detail::keys_of(range, proj);
  impel::histogram(policy, ranges::begin(items), ranges::end(items), ranges::begin(counts), ranges::end(counts),
                   detail::checked_bins(bins, ranges::ssize(counts)));
}

/// Overwrites each count with the number of elements in its bin.
template <class Range, class Counts, class Bins, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range, Counts>, Bins, Projection>>
void
histogram(Range&& range, Counts&& counts, Bins bins, Projection proj = {}) {
  ranges::histogram(detail::system_for_operands<Range, Counts>(), std::forward<Range>(range),
                    std::forward<Counts>(counts), bins, proj);
}

/// Overwrites each total with the sum of the weights of the elements in its bin.
template <class Policy, class Range, class Weights, class Totals, class Bins, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Weights, Totals>, Bins, Projection>>
void
histogram(const detail::execution_policy_base<Policy>& policy, Range&& range, Weights&& weights, Totals&& totals,
          Bins bins, Projection proj = {}) {
  const auto items = detail::keys_of(range, proj);
  impel::histogram(policy, ranges::begin(items), ranges::end(items),
                   detail::with_exactly(ranges::ssize(range), weights, "ranges::histogram", "weights"),
                   ranges::begin(totals), ranges::end(totals), detail::checked_bins(bins, ranges::ssize(totals)));
}

/// Overwrites each total with the sum of the weights of the elements in its bin.
template <class Range, class Weights, class Totals, class Bins, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range, Weights, Totals>, Bins, Projection>>
void
histogram(Range&& range, Weights&& weights, Totals&& totals, Bins bins, Projection proj = {}) {
  ranges::histogram(detail::system_for_operands<Range, Weights, Totals>(), std::forward<Range>(range),
                    std::forward<Weights>(weights), std::forward<Totals>(totals), bins, proj);
}

/// Writes each distinct key, in ascending order, and the total of its values. Returns both ends.
template <class Policy, class Keys, class Values, class KeyOutput, class ValueOutput, class BinaryOp = plus<>,
          class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Keys, Values, KeyOutput, ValueOutput>, BinaryOp,
                                            Compare, Projection>>
pair<borrowed_output_t<KeyOutput>, borrowed_output_t<ValueOutput>>
reduce_by_unsorted_key(const detail::execution_policy_base<Policy>& policy, Keys&& keys, Values&& values,
                       KeyOutput&& keys_result, ValueOutput&& values_result, BinaryOp op = {}, Compare comp = {},
                       Projection proj = {}) {
  const auto values_first =
      detail::with_exactly(ranges::ssize(keys), values, "ranges::reduce_by_unsorted_key", "values");
  const auto write = [&](auto keys_out, auto values_out) {
    return impel::reduce_by_unsorted_key(policy, ranges::begin(keys), ranges::end(keys), values_first, keys_out,
                                         values_out, op, detail::projected_ordering<Keys>(comp, proj));
  };
  return detail::write_within(policy, "ranges::reduce_by_unsorted_key", ranges::ssize(keys), write, keys_result,
                              values_result);
}

/// Writes each distinct key, in ascending order, and the total of its values. Returns both ends.
template <
    class Keys, class Values, class KeyOutput, class ValueOutput, class BinaryOp = plus<>, class Compare = less<>,
    class Projection = identity<>,
    class = detail::range_call<detail::operands<Keys, Values, KeyOutput, ValueOutput>, BinaryOp, Compare, Projection>>
pair<borrowed_output_t<KeyOutput>, borrowed_output_t<ValueOutput>>
reduce_by_unsorted_key(Keys&& keys, Values&& values, KeyOutput&& keys_result, ValueOutput&& values_result,
                       BinaryOp op = {}, Compare comp = {}, Projection proj = {}) {
  return ranges::reduce_by_unsorted_key(detail::system_for_operands<Keys, Values, KeyOutput, ValueOutput>(),
                                        std::forward<Keys>(keys), std::forward<Values>(values),
                                        std::forward<KeyOutput>(keys_result), std::forward<ValueOutput>(values_result),
                                        op, comp, proj);
}

}  // namespace ranges
IMPEL_NAMESPACE_END
