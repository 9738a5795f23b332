/// \file
/// The range forms of the searches of a sorted range. The projection applies to its elements, and not to the values.
#pragma once

#include "../binary_search.hpp"
#include "../detail/ranges/projection.hpp"

IMPEL_NAMESPACE_BEGIN
namespace ranges {

/// Returns the first element that is not less than `value`, or the end.
template <class Policy, class Range, class T, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Compare, Projection>>
detail::result_t<Policy, borrowed_iterator_t<Range>>
lower_bound(const detail::execution_policy_base<Policy>& policy, Range&& range, const T& value, Compare comp = {},
            Projection proj = {}) {
  const auto keys = detail::projections_of(range, proj);
  return detail::call_then(
      [&] { return impel::lower_bound(policy, ranges::begin(keys), ranges::end(keys), value, comp); },
      [](const auto& found) { return detail::unprojected<Projection>(found); });
}

/// Returns the first element that is not less than `value`, or the end.
template <class Range, class T, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Compare, Projection>>
borrowed_iterator_t<Range>
lower_bound(Range&& range, const T& value, Compare comp = {}, Projection proj = {}) {
  return ranges::lower_bound(detail::system_for_operands<Range>(), std::forward<Range>(range), value, comp, proj);
}

/// Returns the first element that is greater than `value`, or the end.
template <class Policy, class Range, class T, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Compare, Projection>>
detail::result_t<Policy, borrowed_iterator_t<Range>>
upper_bound(const detail::execution_policy_base<Policy>& policy, Range&& range, const T& value, Compare comp = {},
            Projection proj = {}) {
  const auto keys = detail::projections_of(range, proj);
  return detail::call_then(
      [&] { return impel::upper_bound(policy, ranges::begin(keys), ranges::end(keys), value, comp); },
      [](const auto& found) { return detail::unprojected<Projection>(found); });
}

/// Returns the first element that is greater than `value`, or the end.
template <class Range, class T, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Compare, Projection>>
borrowed_iterator_t<Range>
upper_bound(Range&& range, const T& value, Compare comp = {}, Projection proj = {}) {
  return ranges::upper_bound(detail::system_for_operands<Range>(), std::forward<Range>(range), value, comp, proj);
}

/// Returns the elements that are equivalent to `value`.
template <class Policy, class Range, class T, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Compare, Projection>>
detail::result_t<Policy, borrowed_subrange_t<Range>>
equal_range(const detail::execution_policy_base<Policy>& policy, Range&& range, const T& value, Compare comp = {},
            Projection proj = {}) {
  const auto keys = detail::projections_of(range, proj);
  return detail::call_then(
      [&] { return impel::equal_range(policy, ranges::begin(keys), ranges::end(keys), value, comp); },
      [](const auto& at) {
        return subrange(detail::unprojected<Projection>(at.first), detail::unprojected<Projection>(at.second));
      });
}

/// Returns the elements that are equivalent to `value`.
template <class Range, class T, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Compare, Projection>>
borrowed_subrange_t<Range>
equal_range(Range&& range, const T& value, Compare comp = {}, Projection proj = {}) {
  return ranges::equal_range(detail::system_for_operands<Range>(), std::forward<Range>(range), value, comp, proj);
}

/// Returns whether an element is equivalent to `value`.
template <class Policy, class Range, class T, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Compare, Projection>>
detail::result_t<Policy, bool>
binary_search(const detail::execution_policy_base<Policy>& policy, Range&& range, const T& value, Compare comp = {},
              Projection proj = {}) {
  const auto keys = detail::projections_of(range, proj);
  return impel::binary_search(policy, ranges::begin(keys), ranges::end(keys), value, comp);
}

/// Returns whether an element is equivalent to `value`.
template <class Range, class T, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Compare, Projection>>
bool
binary_search(Range&& range, const T& value, Compare comp = {}, Projection proj = {}) {
  return ranges::binary_search(detail::system_for_operands<Range>(), std::forward<Range>(range), value, comp, proj);
}

/// Writes the position of each value's lower bound. Returns the end of the output.
template <class Policy, class Range, class Values, class Output, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Values, Output>, Compare, Projection>>
borrowed_output_t<Output>
lower_bound(const detail::execution_policy_base<Policy>& policy, Range&& range, Values&& values, Output&& result,
            Compare comp = {}, Projection proj = {}) {
  const auto keys = detail::projections_of(range, proj);
  return impel::lower_bound(policy, ranges::begin(keys), ranges::end(keys), ranges::begin(values), ranges::end(values),
                            detail::with_at_least(ranges::ssize(values), result, "ranges::lower_bound", "result"),
                            comp);
}

/// Writes the position of each value's lower bound. Returns the end of the output.
template <class Range, class Values, class Output, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range, Values, Output>, Compare, Projection>>
borrowed_output_t<Output>
lower_bound(Range&& range, Values&& values, Output&& result, Compare comp = {}, Projection proj = {}) {
  return ranges::lower_bound(detail::system_for_operands<Range, Values, Output>(), std::forward<Range>(range),
                             std::forward<Values>(values), std::forward<Output>(result), comp, proj);
}

/// Writes the position of each value's upper bound. Returns the end of the output.
template <class Policy, class Range, class Values, class Output, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Values, Output>, Compare, Projection>>
borrowed_output_t<Output>
upper_bound(const detail::execution_policy_base<Policy>& policy, Range&& range, Values&& values, Output&& result,
            Compare comp = {}, Projection proj = {}) {
  const auto keys = detail::projections_of(range, proj);
  return impel::upper_bound(policy, ranges::begin(keys), ranges::end(keys), ranges::begin(values), ranges::end(values),
                            detail::with_at_least(ranges::ssize(values), result, "ranges::upper_bound", "result"),
                            comp);
}

/// Writes the position of each value's upper bound. Returns the end of the output.
template <class Range, class Values, class Output, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range, Values, Output>, Compare, Projection>>
borrowed_output_t<Output>
upper_bound(Range&& range, Values&& values, Output&& result, Compare comp = {}, Projection proj = {}) {
  return ranges::upper_bound(detail::system_for_operands<Range, Values, Output>(), std::forward<Range>(range),
                             std::forward<Values>(values), std::forward<Output>(result), comp, proj);
}

/// Writes, for each value, whether an element is equivalent to it. Returns the end of the output.
template <class Policy, class Range, class Values, class Output, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Values, Output>, Compare, Projection>>
borrowed_output_t<Output>
binary_search(const detail::execution_policy_base<Policy>& policy, Range&& range, Values&& values, Output&& result,
              Compare comp = {}, Projection proj = {}) {
  const auto keys = detail::projections_of(range, proj);
  return impel::binary_search(
      policy, ranges::begin(keys), ranges::end(keys), ranges::begin(values), ranges::end(values),
      detail::with_at_least(ranges::ssize(values), result, "ranges::binary_search", "result"), comp);
}

/// Writes, for each value, whether an element is equivalent to it. Returns the end of the output.
template <class Range, class Values, class Output, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range, Values, Output>, Compare, Projection>>
borrowed_output_t<Output>
binary_search(Range&& range, Values&& values, Output&& result, Compare comp = {}, Projection proj = {}) {
  return ranges::binary_search(detail::system_for_operands<Range, Values, Output>(), std::forward<Range>(range),
                               std::forward<Values>(values), std::forward<Output>(result), comp, proj);
}

}  // namespace ranges
IMPEL_NAMESPACE_END
