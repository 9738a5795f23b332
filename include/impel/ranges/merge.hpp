/// \file
/// The range forms of the merges. Each range has its own projection, but the keys of merge_by_key share one.
#pragma once

#include "../detail/ranges/merging.hpp"
#include "../inplace_merge.hpp"
#include "../merge.hpp"

IMPEL_NAMESPACE_BEGIN
namespace ranges {

/// Merges two sorted ranges into one.
template <class Policy, class Range1, class Range2, class Output, class Compare = less<>,
          class Projection1 = identity<>, class Projection2 = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range1, Range2, Output>, Compare, Projection1,
                                            Projection2>>
in_in_out_result<borrowed_iterator_t<Range1>, borrowed_iterator_t<Range2>, borrowed_output_t<Output>>
merge(const detail::execution_policy_base<Policy>& policy, Range1&& range1, Range2&& range2, Output&& result,
      Compare comp = {}, Projection1 proj1 = {}, Projection2 proj2 = {}) {
  const auto out =
      detail::with_at_least(ranges::ssize(range1) + ranges::ssize(range2), result, "ranges::merge", "result");
  return {ranges::end(range1), ranges::end(range2),
          detail::merge_projected<detail::merge_algorithm, detail::merge_by_key_algorithm>(policy, range1, range2, out,
                                                                                           comp, proj1, proj2)};
}

/// Merges two sorted ranges into one.
template <class Range1, class Range2, class Output, class Compare = less<>, class Projection1 = identity<>,
          class Projection2 = identity<>,
          class = detail::range_call<detail::operands<Range1, Range2, Output>, Compare, Projection1, Projection2>>
in_in_out_result<borrowed_iterator_t<Range1>, borrowed_iterator_t<Range2>, borrowed_output_t<Output>>
merge(Range1&& range1, Range2&& range2, Output&& result, Compare comp = {}, Projection1 proj1 = {},
      Projection2 proj2 = {}) {
  return ranges::merge(detail::system_for_operands<Range1, Range2, Output>(), std::forward<Range1>(range1),
                       std::forward<Range2>(range2), std::forward<Output>(result), comp, proj1, proj2);
}

/// Merges the keys of two sorted ranges, and moves each value with its key. Returns both ends.
template <class Policy, class Keys1, class Keys2, class Values1, class Values2, class KeyOutput, class ValueOutput,
          class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<
              Policy, detail::operands<Keys1, Keys2, Values1, Values2, KeyOutput, ValueOutput>, Compare, Projection>>
pair<borrowed_output_t<KeyOutput>, borrowed_output_t<ValueOutput>>
merge_by_key(const detail::execution_policy_base<Policy>& policy, Keys1&& keys1, Keys2&& keys2, Values1&& values1,
             Values2&& values2, KeyOutput&& keys_result, ValueOutput&& values_result, Compare comp = {},
             Projection proj = {}) {
  const std::ptrdiff_t n = ranges::ssize(keys1) + ranges::ssize(keys2);
  return impel::merge_by_key(policy, ranges::begin(keys1), ranges::end(keys1), ranges::begin(keys2), ranges::end(keys2),
                             detail::with_exactly(ranges::ssize(keys1), values1, "ranges::merge_by_key", "values1"),
                             detail::with_exactly(ranges::ssize(keys2), values2, "ranges::merge_by_key", "values2"),
                             detail::with_at_least(n, keys_result, "ranges::merge_by_key", "keys_result"),
                             detail::with_at_least(n, values_result, "ranges::merge_by_key", "values_result"),
                             detail::projected_test<2>(comp, proj));
}

/// Merges the keys of two sorted ranges, and moves each value with its key. Returns both ends.
template <class Keys1, class Keys2, class Values1, class Values2, class KeyOutput, class ValueOutput,
          class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Keys1, Keys2, Values1, Values2, KeyOutput, ValueOutput>, Compare,
                                     Projection>>
pair<borrowed_output_t<KeyOutput>, borrowed_output_t<ValueOutput>>
merge_by_key(Keys1&& keys1, Keys2&& keys2, Values1&& values1, Values2&& values2, KeyOutput&& keys_result,
             ValueOutput&& values_result, Compare comp = {}, Projection proj = {}) {
  return ranges::merge_by_key(detail::system_for_operands<Keys1, Keys2, Values1, Values2, KeyOutput, ValueOutput>(),
                              std::forward<Keys1>(keys1), std::forward<Keys2>(keys2), std::forward<Values1>(values1),
                              std::forward<Values2>(values2), std::forward<KeyOutput>(keys_result),
                              std::forward<ValueOutput>(values_result), comp, proj);
}

/// Merges the sorted parts before and from `middle` into one sorted range.
template <class Policy, class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Compare, Projection>>
borrowed_iterator_t<Range>
inplace_merge(const detail::execution_policy_base<Policy>& policy, Range&& range, iterator_t<Range> middle,
              Compare comp = {}, Projection proj = {}) {
  detail::require_within(range, middle, "ranges::inplace_merge", "middle");
  impel::inplace_merge(policy, ranges::begin(range), middle, ranges::end(range),
                       detail::projected_ordering<Range>(comp, proj));
  return ranges::end(range);
}

/// Merges the sorted parts before and from `middle` into one sorted range.
template <class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Compare, Projection>>
borrowed_iterator_t<Range>
inplace_merge(Range&& range, iterator_t<Range> middle, Compare comp = {}, Projection proj = {}) {
  return ranges::inplace_merge(detail::system_for_operands<Range>(), std::forward<Range>(range), middle, comp, proj);
}

}  // namespace ranges
IMPEL_NAMESPACE_END
