/// \file
/// The range forms of for_each, and of the algorithms that fill a range. Each returns the end of what it has visited.
#pragma once

#include "../detail/ranges/projection.hpp"
#include "../fill.hpp"
#include "../for_each.hpp"
#include "../generate.hpp"
#include "../sequence.hpp"
#include "../tabulate.hpp"
#include "../uninitialized_fill.hpp"

IMPEL_NAMESPACE_BEGIN
namespace ranges {

/// Calls `f` once for each element.
template <class Policy, class Range, class Function, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Function, Projection>>
borrowed_iterator_t<Range>
for_each(const detail::execution_policy_base<Policy>& policy, Range&& range, Function f, Projection proj = {}) {
  return impel::for_each(policy, ranges::begin(range), ranges::end(range), detail::projected_function<Range>(f, proj));
}

/// Calls `f` once for each element.
template <class Range, class Function, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Function, Projection>>
borrowed_iterator_t<Range>
for_each(Range&& range, Function f, Projection proj = {}) {
  return ranges::for_each(detail::system_for_operands<Range>(), std::forward<Range>(range), f, proj);
}

/// Calls `f` once for each of the first `n` elements. `n` may be an impel::stored_count.
template <class Policy, class Range, class Size, class Function, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Function, Projection>>
borrowed_iterator_t<Range>
for_each_n(const detail::execution_policy_base<Policy>& policy, Range&& range, Size n, Function f,
           Projection proj = {}) {
  return impel::for_each_n(policy, detail::with_at_least(detail::bound_of(n), range, "ranges::for_each_n", "range"), n,
                           detail::projected_function<Range>(f, proj));
}

/// Calls `f` once for each of the first `n` elements. `n` may be an impel::stored_count.
template <class Range, class Size, class Function, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Function, Projection>>
borrowed_iterator_t<Range>
for_each_n(Range&& range, Size n, Function f, Projection proj = {}) {
  return ranges::for_each_n(detail::system_for_operands<Range>(), std::forward<Range>(range), n, f, proj);
}

/// Assigns `value` to every element.
template <class Policy, class Range, class T, class = detail::policy_range_call<Policy, detail::operands<Range>>>
borrowed_iterator_t<Range>
fill(const detail::execution_policy_base<Policy>& policy, Range&& range, const T& value) {
  impel::fill(policy, ranges::begin(range), ranges::end(range), value);
  return ranges::end(range);
}

/// Assigns `value` to every element.
template <class Range, class T, class = detail::range_call<detail::operands<Range>>>
borrowed_iterator_t<Range>
fill(Range&& range, const T& value) {
  return ranges::fill(detail::system_for_operands<Range>(), std::forward<Range>(range), value);
}

/// Assigns `value` to the first `n` elements.
template <class Policy, class Range, class T, class = detail::policy_range_call<Policy, detail::operands<Range>>>
borrowed_iterator_t<Range>
fill_n(const detail::execution_policy_base<Policy>& policy, Range&& range, std::ptrdiff_t n, const T& value) {
  return impel::fill_n(policy, detail::with_at_least(n, range, "ranges::fill_n", "range"), n, value);
}

/// Assigns `value` to the first `n` elements.
template <class Range, class T, class = detail::range_call<detail::operands<Range>>>
borrowed_iterator_t<Range>
fill_n(Range&& range, std::ptrdiff_t n, const T& value) {
  return ranges::fill_n(detail::system_for_operands<Range>(), std::forward<Range>(range), n, value);
}

/// Constructs every element from `value`.
template <class Policy, class Range, class T, class = detail::policy_range_call<Policy, detail::operands<Range>>>
borrowed_iterator_t<Range>
uninitialized_fill(const detail::execution_policy_base<Policy>& policy, Range&& range, const T& value) {
  impel::uninitialized_fill(policy, ranges::begin(range), ranges::end(range), value);
  return ranges::end(range);
}

/// Constructs every element from `value`.
template <class Range, class T, class = detail::range_call<detail::operands<Range>>>
borrowed_iterator_t<Range>
uninitialized_fill(Range&& range, const T& value) {
  return ranges::uninitialized_fill(detail::system_for_operands<Range>(), std::forward<Range>(range), value);
}

/// Constructs the first `n` elements from `value`.
template <class Policy, class Range, class T, class = detail::policy_range_call<Policy, detail::operands<Range>>>
borrowed_iterator_t<Range>
uninitialized_fill_n(const detail::execution_policy_base<Policy>& policy, Range&& range, std::ptrdiff_t n,
                     const T& value) {
  return impel::uninitialized_fill_n(policy, detail::with_at_least(n, range, "ranges::uninitialized_fill_n", "range"),
                                     n, value);
}

/// Constructs the first `n` elements from `value`.
template <class Range, class T, class = detail::range_call<detail::operands<Range>>>
borrowed_iterator_t<Range>
uninitialized_fill_n(Range&& range, std::ptrdiff_t n, const T& value) {
  return ranges::uninitialized_fill_n(detail::system_for_operands<Range>(), std::forward<Range>(range), n, value);
}

/// Assigns generator() to every element.
template <class Policy, class Range, class Generator,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Generator>>
borrowed_iterator_t<Range>
generate(const detail::execution_policy_base<Policy>& policy, Range&& range, Generator generator) {
  impel::generate(policy, ranges::begin(range), ranges::end(range), generator);
  return ranges::end(range);
}

/// Assigns generator() to every element.
template <class Range, class Generator, class = detail::range_call<detail::operands<Range>, Generator>>
borrowed_iterator_t<Range>
generate(Range&& range, Generator generator) {
  return ranges::generate(detail::system_for_operands<Range>(), std::forward<Range>(range), generator);
}

/// Assigns generator() to the first `n` elements.
template <class Policy, class Range, class Generator,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Generator>>
borrowed_iterator_t<Range>
generate_n(const detail::execution_policy_base<Policy>& policy, Range&& range, std::ptrdiff_t n, Generator generator) {
  return impel::generate_n(policy, detail::with_at_least(n, range, "ranges::generate_n", "range"), n, generator);
}

/// Assigns generator() to the first `n` elements.
template <class Range, class Generator, class = detail::range_call<detail::operands<Range>, Generator>>
borrowed_iterator_t<Range>
generate_n(Range&& range, std::ptrdiff_t n, Generator generator) {
  return ranges::generate_n(detail::system_for_operands<Range>(), std::forward<Range>(range), n, generator);
}

/// Assigns op(i) to element i.
template <class Policy, class Range, class UnaryOp,
          class = detail::policy_range_call<Policy, detail::operands<Range>, UnaryOp>>
borrowed_iterator_t<Range>
tabulate(const detail::execution_policy_base<Policy>& policy, Range&& range, UnaryOp op) {
  impel::tabulate(policy, ranges::begin(range), ranges::end(range), op);
  return ranges::end(range);
}

/// Assigns op(i) to element i.
template <class Range, class UnaryOp, class = detail::range_call<detail::operands<Range>, UnaryOp>>
borrowed_iterator_t<Range>
tabulate(Range&& range, UnaryOp op) {
  return ranges::tabulate(detail::system_for_operands<Range>(), std::forward<Range>(range), op);
}

/// Assigns init + step * i to element i.
template <class Policy, class Range, class T = range_value_t<Range>,
          class = detail::policy_range_call<Policy, detail::operands<Range>>>
borrowed_iterator_t<Range>
sequence(const detail::execution_policy_base<Policy>& policy, Range&& range, T init = static_cast<T>(0),
         T step = static_cast<T>(1)) {
  impel::sequence(policy, ranges::begin(range), ranges::end(range), init, step);
  return ranges::end(range);
}

/// Assigns init + step * i to element i.
template <class Range, class T = range_value_t<Range>, class = detail::range_call<detail::operands<Range>>>
borrowed_iterator_t<Range>
sequence(Range&& range, T init = static_cast<T>(0), T step = static_cast<T>(1)) {
  return ranges::sequence(detail::system_for_operands<Range>(), std::forward<Range>(range), init, step);
}

}  // namespace ranges
IMPEL_NAMESPACE_END
