/// \file
/// The range forms of the replacements.
#pragma once

#include "../detail/ranges/projection.hpp"
#include "../replace.hpp"

IMPEL_NAMESPACE_BEGIN
namespace ranges {

/// Assigns `new_value` to each element that equals `old_value`.
template <class Policy, class Range, class T1, class T2, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Projection>>
borrowed_iterator_t<Range>
replace(const detail::execution_policy_base<Policy>& policy, Range&& range, const T1& old_value, const T2& new_value,
        Projection proj = {}) {
  impel::replace_if(policy, ranges::begin(range), ranges::end(range), detail::projection_equals(old_value, proj),
                    new_value);
  return ranges::end(range);
}

/// Assigns `new_value` to each element that equals `old_value`.
template <class Range, class T1, class T2, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Projection>>
borrowed_iterator_t<Range>
replace(Range&& range, const T1& old_value, const T2& new_value, Projection proj = {}) {
  return ranges::replace(detail::system_for_operands<Range>(), std::forward<Range>(range), old_value, new_value, proj);
}

/// Assigns `new_value` to each element for which `pred` is true.
template <class Policy, class Range, class Predicate, class T, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Predicate, Projection>>
borrowed_iterator_t<Range>
replace_if(const detail::execution_policy_base<Policy>& policy, Range&& range, Predicate pred, const T& new_value,
           Projection proj = {}) {
  impel::replace_if(policy, ranges::begin(range), ranges::end(range), detail::projected_predicate<Range>(pred, proj),
                    new_value);
  return ranges::end(range);
}

/// Assigns `new_value` to each element for which `pred` is true.
template <class Range, class Predicate, class T, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Predicate, Projection>>
borrowed_iterator_t<Range>
replace_if(Range&& range, Predicate pred, const T& new_value, Projection proj = {}) {
  return ranges::replace_if(detail::system_for_operands<Range>(), std::forward<Range>(range), pred, new_value, proj);
}

/// Assigns `new_value` to element i if pred(stencil[i]) is true.
template <class Policy, class Range, class Stencil, class Predicate, class T,
          class = detail::policy_range_call<Policy, detail::operands<Range, Stencil>, Predicate>>
borrowed_iterator_t<Range>
replace_if(const detail::execution_policy_base<Policy>& policy, Range&& range, Stencil&& stencil, Predicate pred,
           const T& new_value) {
  impel::replace_if(policy, ranges::begin(range), ranges::end(range),
                    detail::with_exactly(ranges::ssize(range), stencil, "ranges::replace_if", "stencil"), pred,
                    new_value);
  return ranges::end(range);
}

/// Assigns `new_value` to element i if pred(stencil[i]) is true.
template <class Range, class Stencil, class Predicate, class T,
          class = detail::range_call<detail::operands<Range, Stencil>, Predicate>>
borrowed_iterator_t<Range>
replace_if(Range&& range, Stencil&& stencil, Predicate pred, const T& new_value) {
  return ranges::replace_if(detail::system_for_operands<Range, Stencil>(), std::forward<Range>(range),
                            std::forward<Stencil>(stencil), pred, new_value);
}

/// Copies a range, with `new_value` in place of each element that equals `old_value`.
template <class Policy, class Range, class Output, class T1, class T2, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>, Projection>>
in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>
replace_copy(const detail::execution_policy_base<Policy>& policy, Range&& range, Output&& result, const T1& old_value,
             const T2& new_value, Projection proj = {}) {
  return {ranges::end(range),
          impel::replace_copy_if(policy, ranges::begin(range), ranges::end(range),
                                 detail::with_at_least(ranges::ssize(range), result, "ranges::replace_copy", "result"),
                                 detail::projection_equals(old_value, proj), new_value)};
}

/// Copies a range, with `new_value` in place of each element that equals `old_value`.
template <class Range, class Output, class T1, class T2, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range, Output>, Projection>>
in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>
replace_copy(Range&& range, Output&& result, const T1& old_value, const T2& new_value, Projection proj = {}) {
  return ranges::replace_copy(detail::system_for_operands<Range, Output>(), std::forward<Range>(range),
                              std::forward<Output>(result), old_value, new_value, proj);
}

/// Copies a range, with `new_value` in place of each element for which `pred` is true.
template <class Policy, class Range, class Output, class Predicate, class T, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>, Predicate, Projection>>
in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>
replace_copy_if(const detail::execution_policy_base<Policy>& policy, Range&& range, Output&& result, Predicate pred,
                const T& new_value, Projection proj = {}) {
  return {ranges::end(range), impel::replace_copy_if(policy, ranges::begin(range), ranges::end(range),
                                                     detail::with_at_least(ranges::ssize(range), result,
                                                                           "ranges::replace_copy_if", "result"),
                                                     detail::projected_predicate<Range>(pred, proj), new_value)};
}

/// Copies a range, with `new_value` in place of each element for which `pred` is true.
template <class Range, class Output, class Predicate, class T, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range, Output>, Predicate, Projection>>
in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>
replace_copy_if(Range&& range, Output&& result, Predicate pred, const T& new_value, Projection proj = {}) {
  return ranges::replace_copy_if(detail::system_for_operands<Range, Output>(), std::forward<Range>(range),
                                 std::forward<Output>(result), pred, new_value, proj);
}

/// Copies a range, with `new_value` in place of element i if pred(stencil[i]) is true.
template <class Policy, class Range, class Stencil, class Output, class Predicate, class T,
          class = detail::policy_range_call<Policy, detail::operands<Range, Stencil, Output>, Predicate>>
in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>
replace_copy_if(const detail::execution_policy_base<Policy>& policy, Range&& range, Stencil&& stencil, Output&& result,
                Predicate pred, const T& new_value) {
  return {
      ranges::end(range),
      impel::replace_copy_if(policy, ranges::begin(range), ranges::end(range),
                             detail::with_exactly(ranges::ssize(range), stencil, "ranges::replace_copy_if", "stencil"),
                             detail::with_at_least(ranges::ssize(range), result, "ranges::replace_copy_if", "result"),
                             pred, new_value)};
}

/// Copies a range, with `new_value` in place of element i if pred(stencil[i]) is true.
template <class Range, class Stencil, class Output, class Predicate, class T,
          class = detail::range_call<detail::operands<Range, Stencil, Output>, Predicate>>
in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>
replace_copy_if(Range&& range, Stencil&& stencil, Output&& result, Predicate pred, const T& new_value) {
  return ranges::replace_copy_if(detail::system_for_operands<Range, Stencil, Output>(), std::forward<Range>(range),
                                 std::forward<Stencil>(stencil), std::forward<Output>(result), pred, new_value);
}

}  // namespace ranges
IMPEL_NAMESPACE_END
