/// \file
/// The range forms of the set operations. Each range has its own projection, but the keys of a `_by_key` form share
/// one.
#pragma once

#include "../detail/ranges/bounded_output.hpp"
#include "../detail/ranges/merging.hpp"
#include "../includes.hpp"
#include "../set_operations.hpp"

IMPEL_NAMESPACE_BEGIN
namespace ranges {

/// Returns whether the first range has each element of the second, and at least as often.
template <
    class Policy, class Range1, class Range2, class Compare = less<>, class Projection1 = identity<>,
    class Projection2 = identity<>,
    class = detail::policy_range_call<Policy, detail::operands<Range1, Range2>, Compare, Projection1, Projection2>>
detail::result_t<Policy, bool>
includes(const detail::execution_policy_base<Policy>& policy, Range1&& range1, Range2&& range2, Compare comp = {},
         Projection1 proj1 = {}, Projection2 proj2 = {}) {
  const auto a = detail::keys_of(range1, proj1);
  const auto b = detail::keys_of(range2, proj2);
  return impel::includes(policy, ranges::begin(a), ranges::end(a), ranges::begin(b), ranges::end(b), comp);
}

/// Returns whether the first range has each element of the second, and at least as often.
template <class Range1, class Range2, class Compare = less<>, class Projection1 = identity<>,
          class Projection2 = identity<>,
          class = detail::range_call<detail::operands<Range1, Range2>, Compare, Projection1, Projection2>>
bool
includes(Range1&& range1, Range2&& range2, Compare comp = {}, Projection1 proj1 = {}, Projection2 proj2 = {}) {
  return ranges::includes(detail::system_for_operands<Range1, Range2>(), std::forward<Range1>(range1),
                          std::forward<Range2>(range2), comp, proj1, proj2);
}

/// Writes the elements that are in either of two sorted ranges.
template <class Policy, class Range1, class Range2, class Output, class Compare = less<>,
          class Projection1 = identity<>, class Projection2 = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range1, Range2, Output>, Compare, Projection1,
                                            Projection2>>
detail::result_t<Policy,
                 in_in_out_result<borrowed_iterator_t<Range1>, borrowed_iterator_t<Range2>, borrowed_output_t<Output>>>
set_union(const detail::execution_policy_base<Policy>& policy, Range1&& range1, Range2&& range2, Output&& result,
          Compare comp = {}, Projection1 proj1 = {}, Projection2 proj2 = {}) {
  const auto write = [&](auto out) {
    return detail::merge_projected<detail::set_union_algorithm, detail::set_union_by_key_algorithm>(
        policy, range1, range2, out, comp, proj1, proj2);
  };
  return detail::result_of<in_in_out_result>(
      [&] {
        return detail::write_within(policy, "ranges::set_union", ranges::ssize(range1) + ranges::ssize(range2), write,
                                    result);
      },
      ranges::end(range1), ranges::end(range2));
}

/// Writes the elements that are in either of two sorted ranges.
template <class Range1, class Range2, class Output, class Compare = less<>, class Projection1 = identity<>,
          class Projection2 = identity<>,
          class = detail::range_call<detail::operands<Range1, Range2, Output>, Compare, Projection1, Projection2>>
in_in_out_result<borrowed_iterator_t<Range1>, borrowed_iterator_t<Range2>, borrowed_output_t<Output>>
set_union(Range1&& range1, Range2&& range2, Output&& result, Compare comp = {}, Projection1 proj1 = {},
          Projection2 proj2 = {}) {
  return ranges::set_union(detail::system_for_operands<Range1, Range2, Output>(), std::forward<Range1>(range1),
                           std::forward<Range2>(range2), std::forward<Output>(result), comp, proj1, proj2);
}

/// Writes the keys that are in either of two sorted ranges, with their values. Returns both ends.
template <class Policy, class Keys1, class Keys2, class Values1, class Values2, class KeyOutput, class ValueOutput,
          class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<
              Policy, detail::operands<Keys1, Keys2, Values1, Values2, KeyOutput, ValueOutput>, Compare, Projection>>
detail::result_t<Policy, pair<borrowed_output_t<KeyOutput>, borrowed_output_t<ValueOutput>>>
set_union_by_key(const detail::execution_policy_base<Policy>& policy, Keys1&& keys1, Keys2&& keys2, Values1&& values1,
                 Values2&& values2, KeyOutput&& keys_result, ValueOutput&& values_result, Compare comp = {},
                 Projection proj = {}) {
  const auto first1 = detail::with_exactly(ranges::ssize(keys1), values1, "ranges::set_union_by_key", "values1");
  const auto first2 = detail::with_exactly(ranges::ssize(keys2), values2, "ranges::set_union_by_key", "values2");
  const auto write = [&](auto keys_out, auto values_out) {
    return impel::set_union_by_key(policy, ranges::begin(keys1), ranges::end(keys1), ranges::begin(keys2),
                                   ranges::end(keys2), first1, first2, keys_out, values_out,
                                   detail::projected_test<2>(comp, proj));
  };
  return detail::write_within(policy, "ranges::set_union_by_key", ranges::ssize(keys1) + ranges::ssize(keys2), write,
                              keys_result, values_result);
}

/// Writes the keys that are in either of two sorted ranges, with their values. Returns both ends.
template <class Keys1, class Keys2, class Values1, class Values2, class KeyOutput, class ValueOutput,
          class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Keys1, Keys2, Values1, Values2, KeyOutput, ValueOutput>, Compare,
                                     Projection>>
pair<borrowed_output_t<KeyOutput>, borrowed_output_t<ValueOutput>>
set_union_by_key(Keys1&& keys1, Keys2&& keys2, Values1&& values1, Values2&& values2, KeyOutput&& keys_result,
                 ValueOutput&& values_result, Compare comp = {}, Projection proj = {}) {
  return ranges::set_union_by_key(
      detail::system_for_operands<Keys1, Keys2, Values1, Values2, KeyOutput, ValueOutput>(), std::forward<Keys1>(keys1),
      std::forward<Keys2>(keys2), std::forward<Values1>(values1), std::forward<Values2>(values2),
      std::forward<KeyOutput>(keys_result), std::forward<ValueOutput>(values_result), comp, proj);
}

/// Writes the elements that are in both of two sorted ranges.
template <class Policy, class Range1, class Range2, class Output, class Compare = less<>,
          class Projection1 = identity<>, class Projection2 = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range1, Range2, Output>, Compare, Projection1,
                                            Projection2>>
detail::result_t<Policy,
                 in_in_out_result<borrowed_iterator_t<Range1>, borrowed_iterator_t<Range2>, borrowed_output_t<Output>>>
set_intersection(const detail::execution_policy_base<Policy>& policy, Range1&& range1, Range2&& range2, Output&& result,
                 Compare comp = {}, Projection1 proj1 = {}, Projection2 proj2 = {}) {
  const auto write = [&](auto out) {
    return detail::merge_projected<detail::set_intersection_algorithm, detail::set_intersection_by_key_algorithm>(
        policy, range1, range2, out, comp, proj1, proj2);
  };
  return detail::result_of<in_in_out_result>(
      [&] {
        return detail::write_within(policy, "ranges::set_intersection",
                                    detail::min(ranges::ssize(range1), ranges::ssize(range2)), write, result);
      },
      ranges::end(range1), ranges::end(range2));
}

/// Writes the elements that are in both of two sorted ranges.
template <class Range1, class Range2, class Output, class Compare = less<>, class Projection1 = identity<>,
          class Projection2 = identity<>,
          class = detail::range_call<detail::operands<Range1, Range2, Output>, Compare, Projection1, Projection2>>
in_in_out_result<borrowed_iterator_t<Range1>, borrowed_iterator_t<Range2>, borrowed_output_t<Output>>
set_intersection(Range1&& range1, Range2&& range2, Output&& result, Compare comp = {}, Projection1 proj1 = {},
                 Projection2 proj2 = {}) {
  return ranges::set_intersection(detail::system_for_operands<Range1, Range2, Output>(), std::forward<Range1>(range1),
                                  std::forward<Range2>(range2), std::forward<Output>(result), comp, proj1, proj2);
}

/// Writes the keys that are in both of two sorted ranges, with their values. Returns both ends.
template <class Policy, class Keys1, class Keys2, class Values1, class KeyOutput, class ValueOutput,
          class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Keys1, Keys2, Values1, KeyOutput, ValueOutput>,
                                            Compare, Projection>>
detail::result_t<Policy, pair<borrowed_output_t<KeyOutput>, borrowed_output_t<ValueOutput>>>
set_intersection_by_key(const detail::execution_policy_base<Policy>& policy, Keys1&& keys1, Keys2&& keys2,
                        Values1&& values1, KeyOutput&& keys_result, ValueOutput&& values_result, Compare comp = {},
                        Projection proj = {}) {
  const auto first1 = detail::with_exactly(ranges::ssize(keys1), values1, "ranges::set_intersection_by_key", "values1");
  const auto write = [&](auto keys_out, auto values_out) {
    return impel::set_intersection_by_key(policy, ranges::begin(keys1), ranges::end(keys1), ranges::begin(keys2),
                                          ranges::end(keys2), first1, keys_out, values_out,
                                          detail::projected_test<2>(comp, proj));
  };
  return detail::write_within(policy, "ranges::set_intersection_by_key",
                              detail::min(ranges::ssize(keys1), ranges::ssize(keys2)), write, keys_result,
                              values_result);
}

/// Writes the keys that are in both of two sorted ranges, with their values. Returns both ends.
template <
    class Keys1, class Keys2, class Values1, class KeyOutput, class ValueOutput, class Compare = less<>,
    class Projection = identity<>,
    class = detail::range_call<detail::operands<Keys1, Keys2, Values1, KeyOutput, ValueOutput>, Compare, Projection>>
pair<borrowed_output_t<KeyOutput>, borrowed_output_t<ValueOutput>>
set_intersection_by_key(Keys1&& keys1, Keys2&& keys2, Values1&& values1, KeyOutput&& keys_result,
                        ValueOutput&& values_result, Compare comp = {}, Projection proj = {}) {
  return ranges::set_intersection_by_key(detail::system_for_operands<Keys1, Keys2, Values1, KeyOutput, ValueOutput>(),
                                         std::forward<Keys1>(keys1), std::forward<Keys2>(keys2),
                                         std::forward<Values1>(values1), std::forward<KeyOutput>(keys_result),
                                         std::forward<ValueOutput>(values_result), comp, proj);
}

/// Writes the elements that are only in the first of two sorted ranges.
template <class Policy, class Range1, class Range2, class Output, class Compare = less<>,
          class Projection1 = identity<>, class Projection2 = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range1, Range2, Output>, Compare, Projection1,
                                            Projection2>>
detail::result_t<Policy, in_out_result<borrowed_iterator_t<Range1>, borrowed_output_t<Output>>>
set_difference(const detail::execution_policy_base<Policy>& policy, Range1&& range1, Range2&& range2, Output&& result,
               Compare comp = {}, Projection1 proj1 = {}, Projection2 proj2 = {}) {
  const auto write = [&](auto out) {
    return detail::merge_projected<detail::set_difference_algorithm, detail::set_difference_by_key_algorithm>(
        policy, range1, range2, out, comp, proj1, proj2);
  };
  return detail::result_of<in_out_result>(
      [&] { return detail::write_within(policy, "ranges::set_difference", ranges::ssize(range1), write, result); },
      ranges::end(range1));
}

/// Writes the elements that are only in the first of two sorted ranges.
template <class Range1, class Range2, class Output, class Compare = less<>, class Projection1 = identity<>,
          class Projection2 = identity<>,
          class = detail::range_call<detail::operands<Range1, Range2, Output>, Compare, Projection1, Projection2>>
in_out_result<borrowed_iterator_t<Range1>, borrowed_output_t<Output>>
set_difference(Range1&& range1, Range2&& range2, Output&& result, Compare comp = {}, Projection1 proj1 = {},
               Projection2 proj2 = {}) {
  return ranges::set_difference(detail::system_for_operands<Range1, Range2, Output>(), std::forward<Range1>(range1),
                                std::forward<Range2>(range2), std::forward<Output>(result), comp, proj1, proj2);
}

/// Writes the keys that are only in the first of two sorted ranges, with their values. Returns both ends.
template <class Policy, class Keys1, class Keys2, class Values1, class Values2, class KeyOutput, class ValueOutput,
          class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<
              Policy, detail::operands<Keys1, Keys2, Values1, Values2, KeyOutput, ValueOutput>, Compare, Projection>>
detail::result_t<Policy, pair<borrowed_output_t<KeyOutput>, borrowed_output_t<ValueOutput>>>
set_difference_by_key(const detail::execution_policy_base<Policy>& policy, Keys1&& keys1, Keys2&& keys2,
                      Values1&& values1, Values2&& values2, KeyOutput&& keys_result, ValueOutput&& values_result,
                      Compare comp = {}, Projection proj = {}) {
  const auto first1 = detail::with_exactly(ranges::ssize(keys1), values1, "ranges::set_difference_by_key", "values1");
  const auto first2 = detail::with_exactly(ranges::ssize(keys2), values2, "ranges::set_difference_by_key", "values2");
  const auto write = [&](auto keys_out, auto values_out) {
    return impel::set_difference_by_key(policy, ranges::begin(keys1), ranges::end(keys1), ranges::begin(keys2),
                                        ranges::end(keys2), first1, first2, keys_out, values_out,
                                        detail::projected_test<2>(comp, proj));
  };
  return detail::write_within(policy, "ranges::set_difference_by_key", ranges::ssize(keys1), write, keys_result,
                              values_result);
}

/// Writes the keys that are only in the first of two sorted ranges, with their values. Returns both ends.
template <class Keys1, class Keys2, class Values1, class Values2, class KeyOutput, class ValueOutput,
          class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Keys1, Keys2, Values1, Values2, KeyOutput, ValueOutput>, Compare,
                                     Projection>>
pair<borrowed_output_t<KeyOutput>, borrowed_output_t<ValueOutput>>
set_difference_by_key(Keys1&& keys1, Keys2&& keys2, Values1&& values1, Values2&& values2, KeyOutput&& keys_result,
                      ValueOutput&& values_result, Compare comp = {}, Projection proj = {}) {
  return ranges::set_difference_by_key(
      detail::system_for_operands<Keys1, Keys2, Values1, Values2, KeyOutput, ValueOutput>(), std::forward<Keys1>(keys1),
      std::forward<Keys2>(keys2), std::forward<Values1>(values1), std::forward<Values2>(values2),
      std::forward<KeyOutput>(keys_result), std::forward<ValueOutput>(values_result), comp, proj);
}

/// Writes the elements that are in only one of two sorted ranges.
template <class Policy, class Range1, class Range2, class Output, class Compare = less<>,
          class Projection1 = identity<>, class Projection2 = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range1, Range2, Output>, Compare, Projection1,
                                            Projection2>>
detail::result_t<Policy,
                 in_in_out_result<borrowed_iterator_t<Range1>, borrowed_iterator_t<Range2>, borrowed_output_t<Output>>>
set_symmetric_difference(const detail::execution_policy_base<Policy>& policy, Range1&& range1, Range2&& range2,
                         Output&& result, Compare comp = {}, Projection1 proj1 = {}, Projection2 proj2 = {}) {
  const auto write = [&](auto out) {
    return detail::merge_projected<detail::set_symmetric_difference_algorithm,
                                   detail::set_symmetric_difference_by_key_algorithm>(policy, range1, range2, out, comp,
                                                                                      proj1, proj2);
  };
  return detail::result_of<in_in_out_result>(
      [&] {
        return detail::write_within(policy, "ranges::set_symmetric_difference",
                                    ranges::ssize(range1) + ranges::ssize(range2), write, result);
      },
      ranges::end(range1), ranges::end(range2));
}

/// Writes the elements that are in only one of two sorted ranges.
template <class Range1, class Range2, class Output, class Compare = less<>, class Projection1 = identity<>,
          class Projection2 = identity<>,
          class = detail::range_call<detail::operands<Range1, Range2, Output>, Compare, Projection1, Projection2>>
in_in_out_result<borrowed_iterator_t<Range1>, borrowed_iterator_t<Range2>, borrowed_output_t<Output>>
set_symmetric_difference(Range1&& range1, Range2&& range2, Output&& result, Compare comp = {}, Projection1 proj1 = {},
                         Projection2 proj2 = {}) {
  return ranges::set_symmetric_difference(detail::system_for_operands<Range1, Range2, Output>(),
                                          std::forward<Range1>(range1), std::forward<Range2>(range2),
                                          std::forward<Output>(result), comp, proj1, proj2);
}

/// Writes the keys that are in only one of two sorted ranges, with their values. Returns both ends.
template <class Policy, class Keys1, class Keys2, class Values1, class Values2, class KeyOutput, class ValueOutput,
          class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<
              Policy, detail::operands<Keys1, Keys2, Values1, Values2, KeyOutput, ValueOutput>, Compare, Projection>>
detail::result_t<Policy, pair<borrowed_output_t<KeyOutput>, borrowed_output_t<ValueOutput>>>
set_symmetric_difference_by_key(const detail::execution_policy_base<Policy>& policy, Keys1&& keys1, Keys2&& keys2,
                                Values1&& values1, Values2&& values2, KeyOutput&& keys_result,
                                ValueOutput&& values_result, Compare comp = {}, Projection proj = {}) {
  const auto first1 =
      detail::with_exactly(ranges::ssize(keys1), values1, "ranges::set_symmetric_difference_by_key", "values1");
  const auto first2 =
      detail::with_exactly(ranges::ssize(keys2), values2, "ranges::set_symmetric_difference_by_key", "values2");
  const auto write = [&](auto keys_out, auto values_out) {
    return impel::set_symmetric_difference_by_key(policy, ranges::begin(keys1), ranges::end(keys1),
                                                  ranges::begin(keys2), ranges::end(keys2), first1, first2, keys_out,
                                                  values_out, detail::projected_test<2>(comp, proj));
  };
  return detail::write_within(policy, "ranges::set_symmetric_difference_by_key",
                              ranges::ssize(keys1) + ranges::ssize(keys2), write, keys_result, values_result);
}

/// Writes the keys that are in only one of two sorted ranges, with their values. Returns both ends.
template <class Keys1, class Keys2, class Values1, class Values2, class KeyOutput, class ValueOutput,
          class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Keys1, Keys2, Values1, Values2, KeyOutput, ValueOutput>, Compare,
                                     Projection>>
pair<borrowed_output_t<KeyOutput>, borrowed_output_t<ValueOutput>>
set_symmetric_difference_by_key(Keys1&& keys1, Keys2&& keys2, Values1&& values1, Values2&& values2,
                                KeyOutput&& keys_result, ValueOutput&& values_result, Compare comp = {},
                                Projection proj = {}) {
  return ranges::set_symmetric_difference_by_key(
      detail::system_for_operands<Keys1, Keys2, Values1, Values2, KeyOutput, ValueOutput>(), std::forward<Keys1>(keys1),
      std::forward<Keys2>(keys2), std::forward<Values1>(values1), std::forward<Values2>(values2),
      std::forward<KeyOutput>(keys_result), std::forward<ValueOutput>(values_result), comp, proj);
}

}  // namespace ranges
IMPEL_NAMESPACE_END
