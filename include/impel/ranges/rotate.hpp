/// \file
/// The range forms of the algorithms that reorder elements by position alone.
#pragma once

#include "../detail/ranges/operands.hpp"
#include "../reverse.hpp"
#include "../rotate.hpp"
#include "../shuffle.hpp"

IMPEL_NAMESPACE_BEGIN
namespace ranges {

/// Reverses the order of the elements.
template <class Policy, class Range, class = detail::policy_range_call<Policy, detail::operands<Range>>>
borrowed_iterator_t<Range>
reverse(const detail::execution_policy_base<Policy>& policy, Range&& range) {
  impel::reverse(policy, ranges::begin(range), ranges::end(range));
  return ranges::end(range);
}

/// Reverses the order of the elements.
template <class Range, class = detail::range_call<detail::operands<Range>>>
borrowed_iterator_t<Range>
reverse(Range&& range) {
  return ranges::reverse(detail::system_for_operands<Range>(), std::forward<Range>(range));
}

/// Writes the elements in reverse order.
template <class Policy, class Range, class Output,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>>>
in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>
reverse_copy(const detail::execution_policy_base<Policy>& policy, Range&& range, Output&& result) {
  return {ranges::end(range),
          impel::reverse_copy(policy, ranges::begin(range), ranges::end(range),
                              detail::with_at_least(ranges::ssize(range), result, "ranges::reverse_copy", "result"))};
}

/// Writes the elements in reverse order.
template <class Range, class Output, class = detail::range_call<detail::operands<Range, Output>>>
in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>
reverse_copy(Range&& range, Output&& result) {
  return ranges::reverse_copy(detail::system_for_operands<Range, Output>(), std::forward<Range>(range),
                              std::forward<Output>(result));
}

/// Moves the elements from `middle` on to the front, and returns the others in their new place.
template <class Policy, class Range, class = detail::policy_range_call<Policy, detail::operands<Range>>>
borrowed_subrange_t<Range>
rotate(const detail::execution_policy_base<Policy>& policy, Range&& range, iterator_t<Range> middle) {
  detail::require_within(range, middle, "ranges::rotate", "middle");
  return {impel::rotate(policy, ranges::begin(range), middle, ranges::end(range)), ranges::end(range)};
}

/// Moves the elements from `middle` on to the front, and returns the others in their new place.
template <class Range, class = detail::range_call<detail::operands<Range>>>
borrowed_subrange_t<Range>
rotate(Range&& range, iterator_t<Range> middle) {
  return ranges::rotate(detail::system_for_operands<Range>(), std::forward<Range>(range), middle);
}

/// Moves the elements `n` positions towards the front, and returns those that remain.
template <class Policy, class Range, class = detail::policy_range_call<Policy, detail::operands<Range>>>
borrowed_subrange_t<Range>
shift_left(const detail::execution_policy_base<Policy>& policy, Range&& range, std::ptrdiff_t n) {
  return {ranges::begin(range), impel::shift_left(policy, ranges::begin(range), ranges::end(range), n)};
}

/// Moves the elements `n` positions towards the front, and returns those that remain.
template <class Range, class = detail::range_call<detail::operands<Range>>>
borrowed_subrange_t<Range>
shift_left(Range&& range, std::ptrdiff_t n) {
  return ranges::shift_left(detail::system_for_operands<Range>(), std::forward<Range>(range), n);
}

/// Moves the elements `n` positions towards the end, and returns those that remain.
template <class Policy, class Range, class = detail::policy_range_call<Policy, detail::operands<Range>>>
borrowed_subrange_t<Range>
shift_right(const detail::execution_policy_base<Policy>& policy, Range&& range, std::ptrdiff_t n) {
  return {impel::shift_right(policy, ranges::begin(range), ranges::end(range), n), ranges::end(range)};
}

/// Moves the elements `n` positions towards the end, and returns those that remain.
template <class Range, class = detail::range_call<detail::operands<Range>>>
borrowed_subrange_t<Range>
shift_right(Range&& range, std::ptrdiff_t n) {
  return ranges::shift_right(detail::system_for_operands<Range>(), std::forward<Range>(range), n);
}

/// Puts the elements in a random order.
template <class Policy, class Range, class Engine, class = detail::policy_range_call<Policy, detail::operands<Range>>>
borrowed_iterator_t<Range>
shuffle(const detail::execution_policy_base<Policy>& policy, Range&& range, Engine&& engine) {
  impel::shuffle(policy, ranges::begin(range), ranges::end(range), engine);
  return ranges::end(range);
}

/// Puts the elements in a random order.
template <class Range, class Engine, class = detail::range_call<detail::operands<Range>>>
borrowed_iterator_t<Range>
shuffle(Range&& range, Engine&& engine) {
  return ranges::shuffle(detail::system_for_operands<Range>(), std::forward<Range>(range),
                         std::forward<Engine>(engine));
}

/// Writes the elements in a random order.
template <class Policy, class Range, class Output, class Engine,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>>>
void
shuffle_copy(const detail::execution_policy_base<Policy>& policy, Range&& range, Output&& result, Engine&& engine) {
  impel::shuffle_copy(policy, ranges::begin(range), ranges::end(range),
                      detail::with_at_least(ranges::ssize(range), result, "ranges::shuffle_copy", "result"), engine);
}

/// Writes the elements in a random order.
template <class Range, class Output, class Engine, class = detail::range_call<detail::operands<Range, Output>>>
void
shuffle_copy(Range&& range, Output&& result, Engine&& engine) {
  ranges::shuffle_copy(detail::system_for_operands<Range, Output>(), std::forward<Range>(range),
                       std::forward<Output>(result), std::forward<Engine>(engine));
}

}  // namespace ranges
IMPEL_NAMESPACE_END
