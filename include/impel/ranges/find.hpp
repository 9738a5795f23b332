/// \file
/// The range forms of the searches and counts that test one element at a time.
#pragma once

#include "../count.hpp"
#include "../detail/ranges/projection.hpp"
#include "../find.hpp"
#include "../logical.hpp"

IMPEL_NAMESPACE_BEGIN
namespace ranges {

/// Returns the first element that equals `value`, or the end.
template <class Policy, class Range, class T, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Projection>>
detail::result_t<Policy, borrowed_iterator_t<Range>>
find(const detail::execution_policy_base<Policy>& policy, Range&& range, const T& value, Projection proj = {}) {
  return impel::find_if(policy, ranges::begin(range), ranges::end(range), detail::projection_equals(value, proj));
}

/// Returns the first element that equals `value`, or the end.
template <class Range, class T, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Projection>>
borrowed_iterator_t<Range>
find(Range&& range, const T& value, Projection proj = {}) {
  return ranges::find(detail::system_for_operands<Range>(), std::forward<Range>(range), value, proj);
}

/// Returns the first element for which `pred` is true, or the end.
template <class Policy, class Range, class Predicate, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Predicate, Projection>>
detail::result_t<Policy, borrowed_iterator_t<Range>>
find_if(const detail::execution_policy_base<Policy>& policy, Range&& range, Predicate pred, Projection proj = {}) {
  return impel::find_if(policy, ranges::begin(range), ranges::end(range),
                        detail::projected_predicate<Range>(pred, proj));
}

/// Returns the first element for which `pred` is true, or the end.
template <class Range, class Predicate, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Predicate, Projection>>
borrowed_iterator_t<Range>
find_if(Range&& range, Predicate pred, Projection proj = {}) {
  return ranges::find_if(detail::system_for_operands<Range>(), std::forward<Range>(range), pred, proj);
}

/// Returns the first element for which `pred` is false, or the end.
template <class Policy, class Range, class Predicate, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Predicate, Projection>>
detail::result_t<Policy, borrowed_iterator_t<Range>>
find_if_not(const detail::execution_policy_base<Policy>& policy, Range&& range, Predicate pred, Projection proj = {}) {
  return impel::find_if_not(policy, ranges::begin(range), ranges::end(range),
                            detail::projected_predicate<Range>(pred, proj));
}

/// Returns the first element for which `pred` is false, or the end.
template <class Range, class Predicate, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Predicate, Projection>>
borrowed_iterator_t<Range>
find_if_not(Range&& range, Predicate pred, Projection proj = {}) {
  return ranges::find_if_not(detail::system_for_operands<Range>(), std::forward<Range>(range), pred, proj);
}

/// Returns the number of elements that equal `value`.
template <class Policy, class Range, class T, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Projection>>
detail::result_t<Policy, std::ptrdiff_t>
count(const detail::execution_policy_base<Policy>& policy, Range&& range, const T& value, Projection proj = {}) {
  return impel::count_if(policy, ranges::begin(range), ranges::end(range), detail::projection_equals(value, proj));
}

/// Returns the number of elements that equal `value`.
template <class Range, class T, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Projection>>
std::ptrdiff_t
count(Range&& range, const T& value, Projection proj = {}) {
  return ranges::count(detail::system_for_operands<Range>(), std::forward<Range>(range), value, proj);
}

/// Returns the number of elements for which `pred` is true.
template <class Policy, class Range, class Predicate, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Predicate, Projection>>
detail::result_t<Policy, std::ptrdiff_t>
count_if(const detail::execution_policy_base<Policy>& policy, Range&& range, Predicate pred, Projection proj = {}) {
  return impel::count_if(policy, ranges::begin(range), ranges::end(range),
                         detail::projected_predicate<Range>(pred, proj));
}

/// Returns the number of elements for which `pred` is true.
template <class Range, class Predicate, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Predicate, Projection>>
std::ptrdiff_t
count_if(Range&& range, Predicate pred, Projection proj = {}) {
  return ranges::count_if(detail::system_for_operands<Range>(), std::forward<Range>(range), pred, proj);
}

/// Returns whether `pred` is true for every element.
template <class Policy, class Range, class Predicate, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Predicate, Projection>>
detail::result_t<Policy, bool>
all_of(const detail::execution_policy_base<Policy>& policy, Range&& range, Predicate pred, Projection proj = {}) {
  return impel::all_of(policy, ranges::begin(range), ranges::end(range),
                       detail::projected_predicate<Range>(pred, proj));
}

/// Returns whether `pred` is true for every element.
template <class Range, class Predicate, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Predicate, Projection>>
bool
all_of(Range&& range, Predicate pred, Projection proj = {}) {
  return ranges::all_of(detail::system_for_operands<Range>(), std::forward<Range>(range), pred, proj);
}

/// Returns whether `pred` is true for at least one element.
template <class Policy, class Range, class Predicate, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Predicate, Projection>>
detail::result_t<Policy, bool>
any_of(const detail::execution_policy_base<Policy>& policy, Range&& range, Predicate pred, Projection proj = {}) {
  return impel::any_of(policy, ranges::begin(range), ranges::end(range),
                       detail::projected_predicate<Range>(pred, proj));
}

/// Returns whether `pred` is true for at least one element.
template <class Range, class Predicate, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Predicate, Projection>>
bool
any_of(Range&& range, Predicate pred, Projection proj = {}) {
  return ranges::any_of(detail::system_for_operands<Range>(), std::forward<Range>(range), pred, proj);
}

/// Returns whether `pred` is false for every element.
template <class Policy, class Range, class Predicate, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Predicate, Projection>>
detail::result_t<Policy, bool>
none_of(const detail::execution_policy_base<Policy>& policy, Range&& range, Predicate pred, Projection proj = {}) {
  return impel::none_of(policy, ranges::begin(range), ranges::end(range),
                        detail::projected_predicate<Range>(pred, proj));
}

/// Returns whether `pred` is false for every element.
template <class Range, class Predicate, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Predicate, Projection>>
bool
none_of(Range&& range, Predicate pred, Projection proj = {}) {
  return ranges::none_of(detail::system_for_operands<Range>(), std::forward<Range>(range), pred, proj);
}

}  // namespace ranges
IMPEL_NAMESPACE_END
