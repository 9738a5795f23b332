/// \file
/// The range forms of the sorts, all of which are stable.
///
///     impel::ranges::sort(particles, impel::greater<>(), &particle::mass);
///
/// Under `less` or `greater`, a projection onto a number, or onto a tuple or pair of numbers, gives a radix sort. It is
/// called several times for an element. Under nvcc, a device-only lambda hides its result from host code unless it has
/// a trailing return type, and is then sorted by comparison.
#pragma once

#include "../detail/ranges/projection.hpp"
#include "../partial_sort.hpp"
#include "../sort.hpp"
#include "../top_k.hpp"

IMPEL_NAMESPACE_BEGIN
namespace ranges {

/// Sorts the elements.
template <class Policy, class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Compare, Projection>>
borrowed_iterator_t<Range>
sort(const detail::execution_policy_base<Policy>& policy, Range&& range, Compare comp = {}, Projection proj = {}) {
  impel::sort(policy, ranges::begin(range), ranges::end(range), detail::projected_ordering<Range>(comp, proj));
  return ranges::end(range);
}

/// Sorts the elements.
template <class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Compare, Projection>>
borrowed_iterator_t<Range>
sort(Range&& range, Compare comp = {}, Projection proj = {}) {
  return ranges::sort(detail::system_for_operands<Range>(), std::forward<Range>(range), comp, proj);
}

/// Sorts the keys, and moves each value with its key.
template <class Policy, class Keys, class Values, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Keys, Values>, Compare, Projection>>
void
sort_by_key(const detail::execution_policy_base<Policy>& policy, Keys&& keys, Values&& values, Compare comp = {},
            Projection proj = {}) {
  impel::sort_by_key(policy, ranges::begin(keys), ranges::end(keys),
                     detail::with_exactly(ranges::ssize(keys), values, "ranges::sort_by_key", "values"),
                     detail::projected_ordering<Keys>(comp, proj));
}

/// Sorts the keys, and moves each value with its key.
template <class Keys, class Values, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Keys, Values>, Compare, Projection>>
void
sort_by_key(Keys&& keys, Values&& values, Compare comp = {}, Projection proj = {}) {
  ranges::sort_by_key(detail::system_for_operands<Keys, Values>(), std::forward<Keys>(keys),
                      std::forward<Values>(values), comp, proj);
}

/// Sorts the elements.
template <class Policy, class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Compare, Projection>>
borrowed_iterator_t<Range>
stable_sort(const detail::execution_policy_base<Policy>& policy, Range&& range, Compare comp = {},
            Projection proj = {}) {
  impel::stable_sort(policy, ranges::begin(range), ranges::end(range), detail::projected_ordering<Range>(comp, proj));
  return ranges::end(range);
}

/// Sorts the elements.
template <class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Compare, Projection>>
borrowed_iterator_t<Range>
stable_sort(Range&& range, Compare comp = {}, Projection proj = {}) {
  return ranges::stable_sort(detail::system_for_operands<Range>(), std::forward<Range>(range), comp, proj);
}

/// Sorts the keys, and moves each value with its key.
template <class Policy, class Keys, class Values, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Keys, Values>, Compare, Projection>>
void
stable_sort_by_key(const detail::execution_policy_base<Policy>& policy, Keys&& keys, Values&& values, Compare comp = {},
                   Projection proj = {}) {
  impel::stable_sort_by_key(policy, ranges::begin(keys), ranges::end(keys),
                            detail::with_exactly(ranges::ssize(keys), values, "ranges::stable_sort_by_key", "values"),
                            detail::projected_ordering<Keys>(comp, proj));
}

/// Sorts the keys, and moves each value with its key.
template <class Keys, class Values, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Keys, Values>, Compare, Projection>>
void
stable_sort_by_key(Keys&& keys, Values&& values, Compare comp = {}, Projection proj = {}) {
  ranges::stable_sort_by_key(detail::system_for_operands<Keys, Values>(), std::forward<Keys>(keys),
                             std::forward<Values>(values), comp, proj);
}

/// Returns whether the elements are sorted.
template <class Policy, class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Compare, Projection>>
detail::result_t<Policy, bool>
is_sorted(const detail::execution_policy_base<Policy>& policy, Range&& range, Compare comp = {}, Projection proj = {}) {
  return impel::is_sorted(policy, ranges::begin(range), ranges::end(range),
                          detail::projected_ordering<Range>(comp, proj));
}

/// Returns whether the elements are sorted.
template <class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Compare, Projection>>
bool
is_sorted(Range&& range, Compare comp = {}, Projection proj = {}) {
  return ranges::is_sorted(detail::system_for_operands<Range>(), std::forward<Range>(range), comp, proj);
}

/// Returns the first element that is less than its predecessor, or the end.
template <class Policy, class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Compare, Projection>>
detail::result_t<Policy, borrowed_iterator_t<Range>>
is_sorted_until(const detail::execution_policy_base<Policy>& policy, Range&& range, Compare comp = {},
                Projection proj = {}) {
  return impel::is_sorted_until(policy, ranges::begin(range), ranges::end(range),
                                detail::projected_ordering<Range>(comp, proj));
}

/// Returns the first element that is less than its predecessor, or the end.
template <class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Compare, Projection>>
borrowed_iterator_t<Range>
is_sorted_until(Range&& range, Compare comp = {}, Projection proj = {}) {
  return ranges::is_sorted_until(detail::system_for_operands<Range>(), std::forward<Range>(range), comp, proj);
}

/// Brings the first elements of a stable sort before `middle`, in order.
template <class Policy, class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Compare, Projection>>
borrowed_iterator_t<Range>
partial_sort(const detail::execution_policy_base<Policy>& policy, Range&& range, iterator_t<Range> middle,
             Compare comp = {}, Projection proj = {}) {
  detail::require_within(range, middle, "ranges::partial_sort", "middle");
  impel::partial_sort(policy, ranges::begin(range), middle, ranges::end(range),
                      detail::projected_ordering<Range>(comp, proj));
  return ranges::end(range);
}

/// Brings the first elements of a stable sort before `middle`, in order.
template <class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Compare, Projection>>
borrowed_iterator_t<Range>
partial_sort(Range&& range, iterator_t<Range> middle, Compare comp = {}, Projection proj = {}) {
  return ranges::partial_sort(detail::system_for_operands<Range>(), std::forward<Range>(range), middle, comp, proj);
}

/// Puts at `nth` what a stable sort would, with nothing greater before it and nothing less after it.
template <class Policy, class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Compare, Projection>>
borrowed_iterator_t<Range>
nth_element(const detail::execution_policy_base<Policy>& policy, Range&& range, iterator_t<Range> nth,
            Compare comp = {}, Projection proj = {}) {
  detail::require_within(range, nth, "ranges::nth_element", "nth");
  impel::nth_element(policy, ranges::begin(range), nth, ranges::end(range),
                     detail::projected_ordering<Range>(comp, proj));
  return ranges::end(range);
}

/// Puts at `nth` what a stable sort would, with nothing greater before it and nothing less after it.
template <class Range, class Compare = less<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Compare, Projection>>
borrowed_iterator_t<Range>
nth_element(Range&& range, iterator_t<Range> nth, Compare comp = {}, Projection proj = {}) {
  return ranges::nth_element(detail::system_for_operands<Range>(), std::forward<Range>(range), nth, comp, proj);
}

/// Writes the first k elements of a stable sort, by default the greatest, and returns the end of the output.
template <class Policy, class Range, class Output, class Compare = greater<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>, Compare, Projection>>
borrowed_output_t<Output>
top_k(const detail::execution_policy_base<Policy>& policy, Range&& range, std::int64_t k, Output&& result,
      Compare comp = {}, Projection proj = {}) {
  const auto out = detail::with_at_least(detail::min(ranges::ssize(range), k), result, "ranges::top_k", "result");
  return impel::top_k(policy, ranges::begin(range), ranges::end(range), k, out, detail::projected_test<2>(comp, proj));
}

/// Writes the first k elements of a stable sort, by default the greatest, and returns the end of the output.
template <class Range, class Output, class Compare = greater<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range, Output>, Compare, Projection>>
borrowed_output_t<Output>
top_k(Range&& range, std::int64_t k, Output&& result, Compare comp = {}, Projection proj = {}) {
  return ranges::top_k(detail::system_for_operands<Range, Output>(), std::forward<Range>(range), k,
                       std::forward<Output>(result), comp, proj);
}

/// Writes the top k keys and their values, and returns both ends.
template <class Policy, class Keys, class Values, class KeyOutput, class ValueOutput, class Compare = greater<>,
          class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Keys, Values, KeyOutput, ValueOutput>, Compare,
                                            Projection>>
pair<borrowed_output_t<KeyOutput>, borrowed_output_t<ValueOutput>>
top_k_by_key(const detail::execution_policy_base<Policy>& policy, Keys&& keys, Values&& values, std::int64_t k,
             KeyOutput&& keys_result, ValueOutput&& values_result, Compare comp = {}, Projection proj = {}) {
  const std::ptrdiff_t written = detail::min(ranges::ssize(keys), k);
  return impel::top_k_by_key(policy, ranges::begin(keys), ranges::end(keys),
                             detail::with_exactly(ranges::ssize(keys), values, "ranges::top_k_by_key", "values"), k,
                             detail::with_at_least(written, keys_result, "ranges::top_k_by_key", "keys_result"),
                             detail::with_at_least(written, values_result, "ranges::top_k_by_key", "values_result"),
                             detail::projected_test<2>(comp, proj));
}

/// Writes the top k keys and their values, and returns both ends.
template <class Keys, class Values, class KeyOutput, class ValueOutput, class Compare = greater<>,
          class Projection = identity<>,
          class = detail::range_call<detail::operands<Keys, Values, KeyOutput, ValueOutput>, Compare, Projection>>
pair<borrowed_output_t<KeyOutput>, borrowed_output_t<ValueOutput>>
top_k_by_key(Keys&& keys, Values&& values, std::int64_t k, KeyOutput&& keys_result, ValueOutput&& values_result,
             Compare comp = {}, Projection proj = {}) {
  return ranges::top_k_by_key(detail::system_for_operands<Keys, Values, KeyOutput, ValueOutput>(),
                              std::forward<Keys>(keys), std::forward<Values>(values), k,
                              std::forward<KeyOutput>(keys_result), std::forward<ValueOutput>(values_result), comp,
                              proj);
}

}  // namespace ranges
IMPEL_NAMESPACE_END
