/// \file
/// The range forms of the extrema. Of equal elements the first is chosen, also by minmax_element and minmax, which in
/// std::ranges choose the last greatest. min, max and minmax need at least one element, and always wait.
#pragma once

#include "../detail/ranges/positions.hpp"
#include "../detail/ranges/projection.hpp"
#include "../extrema.hpp"

IMPEL_NAMESPACE_BEGIN
namespace ranges {

/// Returns the first least element, or the end of an empty range.
template <class Policy, class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Compare, Projection>>
detail::result_t<Policy, borrowed_iterator_t<Range>>
min_element(const detail::execution_policy_base<Policy>& policy, Range&& range, Compare comp = {},
            Projection proj = {}) {
  return impel::min_element(policy, ranges::begin(range), ranges::end(range),
                            detail::projected_ordering<Range>(comp, proj));
}

/// Returns the first least element, or the end of an empty range.
template <class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Compare, Projection>>
borrowed_iterator_t<Range>
min_element(Range&& range, Compare comp = {}, Projection proj = {}) {
  return ranges::min_element(detail::system_for_operands<Range>(), std::forward<Range>(range), comp, proj);
}

/// Returns the first greatest element, or the end of an empty range.
template <class Policy, class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Compare, Projection>>
detail::result_t<Policy, borrowed_iterator_t<Range>>
max_element(const detail::execution_policy_base<Policy>& policy, Range&& range, Compare comp = {},
            Projection proj = {}) {
  return impel::max_element(policy, ranges::begin(range), ranges::end(range),
                            detail::projected_ordering<Range>(comp, proj));
}

/// Returns the first greatest element, or the end of an empty range.
template <class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Compare, Projection>>
borrowed_iterator_t<Range>
max_element(Range&& range, Compare comp = {}, Projection proj = {}) {
  return ranges::max_element(detail::system_for_operands<Range>(), std::forward<Range>(range), comp, proj);
}

/// Returns the first least and the first greatest element, in one pass.
template <class Policy, class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Compare, Projection>>
detail::result_t<Policy, min_max_result<borrowed_iterator_t<Range>>>
minmax_element(const detail::execution_policy_base<Policy>& policy, Range&& range, Compare comp = {},
               Projection proj = {}) {
  return detail::call_then(
      [&] {
        return impel::minmax_element(policy, ranges::begin(range), ranges::end(range),
                                     detail::projected_ordering<Range>(comp, proj));
      },
      [](const auto& at) { return min_max_result<iterator_t<Range>>{at.first, at.second}; });
}

/// Returns the first least and the first greatest element, in one pass.
template <class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Compare, Projection>>
min_max_result<borrowed_iterator_t<Range>>
minmax_element(Range&& range, Compare comp = {}, Projection proj = {}) {
  return ranges::minmax_element(detail::system_for_operands<Range>(), std::forward<Range>(range), comp, proj);
}

/// Returns a copy of the first least element.
template <class Policy, class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Compare, Projection>>
range_value_t<Range>
min(const detail::execution_policy_base<Policy>& policy, Range&& range, Compare comp = {}, Projection proj = {}) {
  const auto first = detail::with_at_least(1, range, "ranges::min", "range");
  return detail::read_at(
      policy, impel::min_element(policy, first, ranges::end(range), detail::projected_ordering<Range>(comp, proj)));
}

/// Returns a copy of the first least element.
template <class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Compare, Projection>>
range_value_t<Range>
min(Range&& range, Compare comp = {}, Projection proj = {}) {
  return ranges::min(detail::system_for_operands<Range>(), std::forward<Range>(range), comp, proj);
}

/// Returns a copy of the first greatest element.
template <class Policy, class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Compare, Projection>>
range_value_t<Range>
max(const detail::execution_policy_base<Policy>& policy, Range&& range, Compare comp = {}, Projection proj = {}) {
  const auto first = detail::with_at_least(1, range, "ranges::max", "range");
  return detail::read_at(
      policy, impel::max_element(policy, first, ranges::end(range), detail::projected_ordering<Range>(comp, proj)));
}

/// Returns a copy of the first greatest element.
template <class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Compare, Projection>>
range_value_t<Range>
max(Range&& range, Compare comp = {}, Projection proj = {}) {
  return ranges::max(detail::system_for_operands<Range>(), std::forward<Range>(range), comp, proj);
}

/// Returns copies of the first least and the first greatest element.
template <class Policy, class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Compare, Projection>>
min_max_result<range_value_t<Range>>
minmax(const detail::execution_policy_base<Policy>& policy, Range&& range, Compare comp = {}, Projection proj = {}) {
  const auto first = detail::with_at_least(1, range, "ranges::minmax", "range");
  const auto at =
      impel::minmax_element(policy, first, ranges::end(range), detail::projected_ordering<Range>(comp, proj));
  return {detail::read_at(policy, at.first), detail::read_at(policy, at.second)};
}

/// Returns copies of the first least and the first greatest element.
template <class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Compare, Projection>>
min_max_result<range_value_t<Range>>
minmax(Range&& range, Compare comp = {}, Projection proj = {}) {
  return ranges::minmax(detail::system_for_operands<Range>(), std::forward<Range>(range), comp, proj);
}

}  // namespace ranges
IMPEL_NAMESPACE_END
