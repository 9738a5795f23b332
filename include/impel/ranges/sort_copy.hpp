/// \file
/// The range forms of the sorts that leave their input as it is. Projections are as in <impel/ranges/sort.hpp>.
#pragma once

#include "../argsort.hpp"
#include "../detail/ranges/projection.hpp"
#include "../sort_copy.hpp"

IMPEL_NAMESPACE_BEGIN
namespace ranges {

/// Writes the positions of the elements in sorted order, and returns the end of the output.
template <class Policy, class Range, class Output, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>, Compare, Projection>>
borrowed_output_t<Output>
argsort(const detail::execution_policy_base<Policy>& policy, Range&& range, Output&& result, Compare comp = {},
        Projection proj = {}) {
  return impel::argsort(policy, ranges::begin(range), ranges::end(range),
                        detail::with_at_least(ranges::ssize(range), result, "ranges::argsort", "result"),
                        detail::projected_ordering<Range>(comp, proj));
}

/// Writes the positions of the elements in sorted order, and returns the end of the output.
template <class Range, class Output, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range, Output>, Compare, Projection>>
borrowed_output_t<Output>
argsort(Range&& range, Output&& result, Compare comp = {}, Projection proj = {}) {
  return ranges::argsort(detail::system_for_operands<Range, Output>(), std::forward<Range>(range),
                         std::forward<Output>(result), comp, proj);
}

/// Writes the elements in sorted order, and returns the end of the output. `proj` gets the elements of the output.
template <class Policy, class Range, class Output, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>, Compare, Projection>>
borrowed_output_t<Output>
sort_copy(const detail::execution_policy_base<Policy>& policy, Range&& range, Output&& result, Compare comp = {},
          Projection proj = {}) {
  return impel::sort_copy(policy, ranges::begin(range), ranges::end(range),
                          detail::with_at_least(ranges::ssize(range), result, "ranges::sort_copy", "result"),
                          detail::projected_ordering<subrange<detail::start_t<Output>>>(comp, proj));
}

/// Writes the elements in sorted order, and returns the end of the output. `proj` gets the elements of the output.
template <class Range, class Output, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range, Output>, Compare, Projection>>
borrowed_output_t<Output>
sort_copy(Range&& range, Output&& result, Compare comp = {}, Projection proj = {}) {
  return ranges::sort_copy(detail::system_for_operands<Range, Output>(), std::forward<Range>(range),
                           std::forward<Output>(result), comp, proj);
}

/// Writes the keys in sorted order, and each value with its key. Returns both ends.
template <class Policy, class Keys, class Values, class KeyOutput, class ValueOutput, class Compare = less<>,
          class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Keys, Values, KeyOutput, ValueOutput>, Compare,
                                            Projection>>
pair<borrowed_output_t<KeyOutput>, borrowed_output_t<ValueOutput>>
sort_by_key_copy(const detail::execution_policy_base<Policy>& policy, Keys&& keys, Values&& values,
                 KeyOutput&& keys_result, ValueOutput&& values_result, Compare comp = {}, Projection proj = {}) {
  constexpr const char* name = "ranges::sort_by_key_copy";
  const std::ptrdiff_t n = ranges::ssize(keys);
  return impel::sort_by_key_copy(policy, ranges::begin(keys), ranges::end(keys),
                                 detail::with_exactly(n, values, name, "values"),
                                 detail::with_at_least(n, keys_result, name, "keys_result"),
                                 detail::with_at_least(n, values_result, name, "values_result"),
                                 detail::projected_ordering<subrange<detail::start_t<KeyOutput>>>(comp, proj));
}

/// Writes the keys in sorted order, and each value with its key. Returns both ends.
template <class Keys, class Values, class KeyOutput, class ValueOutput, class Compare = less<>,
          class Projection = identity<>,
          class = detail::range_call<detail::operands<Keys, Values, KeyOutput, ValueOutput>, Compare, Projection>>
pair<borrowed_output_t<KeyOutput>, borrowed_output_t<ValueOutput>>
sort_by_key_copy(Keys&& keys, Values&& values, KeyOutput&& keys_result, ValueOutput&& values_result, Compare comp = {},
                 Projection proj = {}) {
  return ranges::sort_by_key_copy(detail::system_for_operands<Keys, Values, KeyOutput, ValueOutput>(),
                                  std::forward<Keys>(keys), std::forward<Values>(values),
                                  std::forward<KeyOutput>(keys_result), std::forward<ValueOutput>(values_result), comp,
                                  proj);
}

}  // namespace ranges
IMPEL_NAMESPACE_END
