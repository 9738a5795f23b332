/// \file
/// The range forms of the searches for several elements, and of the comparisons of two ranges, whose lengths may
/// differ. A search that returns a part of the range returns an empty one at its end if it finds nothing.
#pragma once

#include "../detail/ranges/projection.hpp"
#include "../equal.hpp"
#include "../iterator/counting_iterator.hpp"
#include "../lexicographical_compare.hpp"
#include "../logical.hpp"
#include "../mismatch.hpp"
#include "../search.hpp"

IMPEL_NAMESPACE_BEGIN
namespace ranges {

/// Returns the first element that equals the one after it, or the end.
template <class Policy, class Range, class BinaryPredicate = equal_to<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, BinaryPredicate, Projection>>
detail::result_t<Policy, borrowed_iterator_t<Range>>
adjacent_find(const detail::execution_policy_base<Policy>& policy, Range&& range, BinaryPredicate pred = {},
              Projection proj = {}) {
  return impel::adjacent_find(policy, ranges::begin(range), ranges::end(range), detail::projected_test<2>(pred, proj));
}

/// Returns the first element that equals the one after it, or the end.
template <class Range, class BinaryPredicate = equal_to<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, BinaryPredicate, Projection>>
borrowed_iterator_t<Range>
adjacent_find(Range&& range, BinaryPredicate pred = {}, Projection proj = {}) {
  return ranges::adjacent_find(detail::system_for_operands<Range>(), std::forward<Range>(range), pred, proj);
}

/// Returns the first occurrence of the pattern.
template <class Policy, class Range, class Pattern, class BinaryPredicate = equal_to<>, class Projection1 = identity<>,
          class Projection2 = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Pattern>, BinaryPredicate, Projection1,
                                            Projection2>>
detail::result_t<Policy, borrowed_subrange_t<Range>>
search(const detail::execution_policy_base<Policy>& policy, Range&& range, Pattern&& pattern, BinaryPredicate pred = {},
       Projection1 proj1 = {}, Projection2 proj2 = {}) {
  const auto text = detail::projections_of(range, proj1);
  const auto wanted = detail::projections_of(pattern, proj2);
  return detail::call_then(
      [&] {
        return impel::search(policy, ranges::begin(text), ranges::end(text), ranges::begin(wanted), ranges::end(wanted),
                             pred);
      },
      [&](const auto& found) {
        return detail::part_from(range, detail::unprojected<Projection1>(found), ranges::ssize(pattern));
      });
}

/// Returns the first occurrence of the pattern.
template <class Range, class Pattern, class BinaryPredicate = equal_to<>, class Projection1 = identity<>,
          class Projection2 = identity<>,
          class = detail::range_call<detail::operands<Range, Pattern>, BinaryPredicate, Projection1, Projection2>>
borrowed_subrange_t<Range>
search(Range&& range, Pattern&& pattern, BinaryPredicate pred = {}, Projection1 proj1 = {}, Projection2 proj2 = {}) {
  return ranges::search(detail::system_for_operands<Range, Pattern>(), std::forward<Range>(range),
                        std::forward<Pattern>(pattern), pred, proj1, proj2);
}

/// Returns the last occurrence of the pattern.
template <class Policy, class Range, class Pattern, class BinaryPredicate = equal_to<>, class Projection1 = identity<>,
          class Projection2 = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Pattern>, BinaryPredicate, Projection1,
                                            Projection2>>
detail::result_t<Policy, borrowed_subrange_t<Range>>
find_end(const detail::execution_policy_base<Policy>& policy, Range&& range, Pattern&& pattern,
         BinaryPredicate pred = {}, Projection1 proj1 = {}, Projection2 proj2 = {}) {
  const auto text = detail::projections_of(range, proj1);
  const auto wanted = detail::projections_of(pattern, proj2);
  return detail::call_then(
      [&] {
        return impel::find_end(policy, ranges::begin(text), ranges::end(text), ranges::begin(wanted),
                               ranges::end(wanted), pred);
      },
      [&](const auto& found) {
        return detail::part_from(range, detail::unprojected<Projection1>(found), ranges::ssize(pattern));
      });
}

/// Returns the last occurrence of the pattern.
template <class Range, class Pattern, class BinaryPredicate = equal_to<>, class Projection1 = identity<>,
          class Projection2 = identity<>,
          class = detail::range_call<detail::operands<Range, Pattern>, BinaryPredicate, Projection1, Projection2>>
borrowed_subrange_t<Range>
find_end(Range&& range, Pattern&& pattern, BinaryPredicate pred = {}, Projection1 proj1 = {}, Projection2 proj2 = {}) {
  return ranges::find_end(detail::system_for_operands<Range, Pattern>(), std::forward<Range>(range),
                          std::forward<Pattern>(pattern), pred, proj1, proj2);
}

/// Returns the first `count` consecutive elements that equal `value`.
template <class Policy, class Range, class T, class BinaryPredicate = equal_to<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, BinaryPredicate, Projection>>
detail::result_t<Policy, borrowed_subrange_t<Range>>
search_n(const detail::execution_policy_base<Policy>& policy, Range&& range, std::ptrdiff_t count, const T& value,
         BinaryPredicate pred = {}, Projection proj = {}) {
  const auto text = detail::projections_of(range, proj);
  return detail::call_then(
      [&] { return impel::search_n(policy, ranges::begin(text), ranges::end(text), count, value, pred); },
      [&](const auto& found) { return detail::part_from(range, detail::unprojected<Projection>(found), count); });
}

/// Returns the first `count` consecutive elements that equal `value`.
template <class Range, class T, class BinaryPredicate = equal_to<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, BinaryPredicate, Projection>>
borrowed_subrange_t<Range>
search_n(Range&& range, std::ptrdiff_t count, const T& value, BinaryPredicate pred = {}, Projection proj = {}) {
  return ranges::search_n(detail::system_for_operands<Range>(), std::forward<Range>(range), count, value, pred, proj);
}

/// Returns the first element that equals any element of the set, or the end.
template <
    class Policy, class Range, class Set, class BinaryPredicate = equal_to<>, class Projection1 = identity<>,
    class Projection2 = identity<>,
    class = detail::policy_range_call<Policy, detail::operands<Range, Set>, BinaryPredicate, Projection1, Projection2>>
detail::result_t<Policy, borrowed_iterator_t<Range>>
find_first_of(const detail::execution_policy_base<Policy>& policy, Range&& range, Set&& set, BinaryPredicate pred = {},
              Projection1 proj1 = {}, Projection2 proj2 = {}) {
  const auto text = detail::projections_of(range, proj1);
  const auto wanted = detail::projections_of(set, proj2);
  return detail::call_then(
      [&] {
        return impel::find_first_of(policy, ranges::begin(text), ranges::end(text), ranges::begin(wanted),
                                    ranges::end(wanted), pred);
      },
      [](const auto& found) { return detail::unprojected<Projection1>(found); });
}

/// Returns the first element that equals any element of the set, or the end.
template <class Range, class Set, class BinaryPredicate = equal_to<>, class Projection1 = identity<>,
          class Projection2 = identity<>,
          class = detail::range_call<detail::operands<Range, Set>, BinaryPredicate, Projection1, Projection2>>
borrowed_iterator_t<Range>
find_first_of(Range&& range, Set&& set, BinaryPredicate pred = {}, Projection1 proj1 = {}, Projection2 proj2 = {}) {
  return ranges::find_first_of(detail::system_for_operands<Range, Set>(), std::forward<Range>(range),
                               std::forward<Set>(set), pred, proj1, proj2);
}

/// Returns whether the ranges have the same length, and equal elements at every position.
template <class Policy, class Range1, class Range2, class BinaryPredicate = equal_to<>, class Projection1 = identity<>,
          class Projection2 = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range1, Range2>, BinaryPredicate, Projection1,
                                            Projection2>>
detail::result_t<Policy, bool>
equal(const detail::execution_policy_base<Policy>& policy, Range1&& range1, Range2&& range2, BinaryPredicate pred = {},
      Projection1 proj1 = {}, Projection2 proj2 = {}) {
  const auto a = detail::projections_of(range1, proj1);
  const auto b = detail::projections_of(range2, proj2);
  if (ranges::ssize(range1) == ranges::ssize(range2))
    return impel::equal(policy, ranges::begin(a), ranges::end(a), ranges::begin(b), pred);
  if constexpr (detail::result_storing<Policy>::value) {
    impel::any_of(policy, counting_iterator<int>(0), counting_iterator<int>(0), identity<>());  // stores false
  } else {
    return false;
  }
}

/// Returns whether the ranges have the same length, and equal elements at every position.
template <class Range1, class Range2, class BinaryPredicate = equal_to<>, class Projection1 = identity<>,
          class Projection2 = identity<>,
          class = detail::range_call<detail::operands<Range1, Range2>, BinaryPredicate, Projection1, Projection2>>
bool
equal(Range1&& range1, Range2&& range2, BinaryPredicate pred = {}, Projection1 proj1 = {}, Projection2 proj2 = {}) {
  return ranges::equal(detail::system_for_operands<Range1, Range2>(), std::forward<Range1>(range1),
                       std::forward<Range2>(range2), pred, proj1, proj2);
}

/// Returns the first two elements that differ, or the end of the shorter range and its counterpart.
template <class Policy, class Range1, class Range2, class BinaryPredicate = equal_to<>, class Projection1 = identity<>,
          class Projection2 = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range1, Range2>, BinaryPredicate, Projection1,
                                            Projection2>>
detail::result_t<Policy, in_in_result<borrowed_iterator_t<Range1>, borrowed_iterator_t<Range2>>>
mismatch(const detail::execution_policy_base<Policy>& policy, Range1&& range1, Range2&& range2,
         BinaryPredicate pred = {}, Projection1 proj1 = {}, Projection2 proj2 = {}) {
  const auto a = detail::projections_of(range1, proj1);
  const auto b = detail::projections_of(range2, proj2);
  const auto last = detail::position_after(ranges::begin(a), detail::min(ranges::ssize(range1), ranges::ssize(range2)));
  return detail::call_then([&] { return impel::mismatch(policy, ranges::begin(a), last, ranges::begin(b), pred); },
                           [](const auto& at) {
                             return in_in_result<iterator_t<Range1>, iterator_t<Range2>>{
                                 detail::unprojected<Projection1>(at.first),
                                 detail::unprojected<Projection2>(at.second)};
                           });
}

/// Returns the first two elements that differ, or the end of the shorter range and its counterpart.
template <class Range1, class Range2, class BinaryPredicate = equal_to<>, class Projection1 = identity<>,
          class Projection2 = identity<>,
          class = detail::range_call<detail::operands<Range1, Range2>, BinaryPredicate, Projection1, Projection2>>
in_in_result<borrowed_iterator_t<Range1>, borrowed_iterator_t<Range2>>
mismatch(Range1&& range1, Range2&& range2, BinaryPredicate pred = {}, Projection1 proj1 = {}, Projection2 proj2 = {}) {
  return ranges::mismatch(detail::system_for_operands<Range1, Range2>(), std::forward<Range1>(range1),
                          std::forward<Range2>(range2), pred, proj1, proj2);
}

/// Returns whether the first range is less at the first difference, or is a proper prefix of the second.
template <
    class Policy, class Range1, class Range2, class Compare = less<>, class Projection1 = identity<>,
    class Projection2 = identity<>,
    class = detail::policy_range_call<Policy, detail::operands<Range1, Range2>, Compare, Projection1, Projection2>>
detail::result_t<Policy, bool>
lexicographical_compare(const detail::execution_policy_base<Policy>& policy, Range1&& range1, Range2&& range2,
                        Compare comp = {}, Projection1 proj1 = {}, Projection2 proj2 = {}) {
  const auto a = detail::projections_of(range1, proj1);
  const auto b = detail::projections_of(range2, proj2);
  return impel::lexicographical_compare(policy, ranges::begin(a), ranges::end(a), ranges::begin(b), ranges::end(b),
                                        comp);
}

/// Returns whether the first range is less at the first difference, or is a proper prefix of the second.
template <class Range1, class Range2, class Compare = less<>, class Projection1 = identity<>,
          class Projection2 = identity<>,
          class = detail::range_call<detail::operands<Range1, Range2>, Compare, Projection1, Projection2>>
bool
lexicographical_compare(Range1&& range1, Range2&& range2, Compare comp = {}, Projection1 proj1 = {},
                        Projection2 proj2 = {}) {
  return ranges::lexicographical_compare(detail::system_for_operands<Range1, Range2>(), std::forward<Range1>(range1),
                                         std::forward<Range2>(range2), comp, proj1, proj2);
}

}  // namespace ranges
IMPEL_NAMESPACE_END
