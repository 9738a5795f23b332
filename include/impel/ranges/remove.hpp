/// \file
/// The range forms of remove and unique. As in std::ranges, those that work in place return the part of the range that
/// is left over, which a vector can then erase.
#pragma once

#include "../detail/ranges/bounded_output.hpp"
#include "../detail/ranges/projection.hpp"
#include "../remove.hpp"
#include "../unique.hpp"

IMPEL_NAMESPACE_BEGIN
namespace ranges {

/// Removes the elements that equal `value`.
template <class Policy, class Range, class T, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Projection>>
detail::result_t<Policy, borrowed_subrange_t<Range>>
remove(const detail::execution_policy_base<Policy>& policy, Range&& range, const T& value, Projection proj = {}) {
  return detail::tail_of(range, [&] {
    return impel::remove_if(policy, ranges::begin(range), ranges::end(range), detail::projection_equals(value, proj));
  });
}

/// Removes the elements that equal `value`.
template <class Range, class T, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Projection>>
borrowed_subrange_t<Range>
remove(Range&& range, const T& value, Projection proj = {}) {
  return ranges::remove(detail::system_for_operands<Range>(), std::forward<Range>(range), value, proj);
}

/// Removes the elements for which `pred` is true.
template <class Policy, class Range, class Predicate, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Predicate, Projection>>
detail::result_t<Policy, borrowed_subrange_t<Range>>
remove_if(const detail::execution_policy_base<Policy>& policy, Range&& range, Predicate pred, Projection proj = {}) {
  return detail::tail_of(range, [&] {
    return impel::remove_if(policy, ranges::begin(range), ranges::end(range),
                            detail::projected_predicate<Range>(pred, proj));
  });
}

/// Removes the elements for which `pred` is true.
template <class Range, class Predicate, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Predicate, Projection>>
borrowed_subrange_t<Range>
remove_if(Range&& range, Predicate pred, Projection proj = {}) {
  return ranges::remove_if(detail::system_for_operands<Range>(), std::forward<Range>(range), pred, proj);
}

/// Removes element i if pred(stencil[i]) is true.
template <class Policy, class Range, class Stencil, class Predicate,
          class = detail::policy_range_call<Policy, detail::operands<Range, Stencil>, Predicate>>
detail::result_t<Policy, borrowed_subrange_t<Range>>
remove_if(const detail::execution_policy_base<Policy>& policy, Range&& range, Stencil&& stencil, Predicate pred) {
  const auto flags = detail::with_exactly(ranges::ssize(range), stencil, "ranges::remove_if", "stencil");
  return detail::tail_of(
      range, [&] { return impel::remove_if(policy, ranges::begin(range), ranges::end(range), flags, pred); });
}

/// Removes element i if pred(stencil[i]) is true.
template <class Range, class Stencil, class Predicate,
          class = detail::range_call<detail::operands<Range, Stencil>, Predicate>>
borrowed_subrange_t<Range>
remove_if(Range&& range, Stencil&& stencil, Predicate pred) {
  return ranges::remove_if(detail::system_for_operands<Range, Stencil>(), std::forward<Range>(range),
                           std::forward<Stencil>(stencil), pred);
}

/// Copies the elements that do not equal `value`.
template <class Policy, class Range, class Output, class T, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>, Projection>>
detail::result_t<Policy, in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>>
remove_copy(const detail::execution_policy_base<Policy>& policy, Range&& range, Output&& result, const T& value,
            Projection proj = {}) {
  const auto write = [&](auto out) {
    return impel::remove_copy_if(policy, ranges::begin(range), ranges::end(range), out,
                                 detail::projection_equals(value, proj));
  };
  return detail::result_of<in_out_result>(
      [&] { return detail::write_within(policy, "ranges::remove_copy", ranges::ssize(range), write, result); },
      ranges::end(range));
}

/// Copies the elements that do not equal `value`.
template <class Range, class Output, class T, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range, Output>, Projection>>
in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>
remove_copy(Range&& range, Output&& result, const T& value, Projection proj = {}) {
  return ranges::remove_copy(detail::system_for_operands<Range, Output>(), std::forward<Range>(range),
                             std::forward<Output>(result), value, proj);
}

/// Copies the elements for which `pred` is false.
template <class Policy, class Range, class Output, class Predicate, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>, Predicate, Projection>>
detail::result_t<Policy, in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>>
remove_copy_if(const detail::execution_policy_base<Policy>& policy, Range&& range, Output&& result, Predicate pred,
               Projection proj = {}) {
  const auto write = [&](auto out) {
    return impel::remove_copy_if(policy, ranges::begin(range), ranges::end(range), out,
                                 detail::projected_predicate<Range>(pred, proj));
  };
  return detail::result_of<in_out_result>(
      [&] { return detail::write_within(policy, "ranges::remove_copy_if", ranges::ssize(range), write, result); },
      ranges::end(range));
}

/// Copies the elements for which `pred` is false.
template <class Range, class Output, class Predicate, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range, Output>, Predicate, Projection>>
in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>
remove_copy_if(Range&& range, Output&& result, Predicate pred, Projection proj = {}) {
  return ranges::remove_copy_if(detail::system_for_operands<Range, Output>(), std::forward<Range>(range),
                                std::forward<Output>(result), pred, proj);
}

/// Copies element i if pred(stencil[i]) is false.
template <class Policy, class Range, class Stencil, class Output, class Predicate,
          class = detail::policy_range_call<Policy, detail::operands<Range, Stencil, Output>, Predicate>>
detail::result_t<Policy, in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>>
remove_copy_if(const detail::execution_policy_base<Policy>& policy, Range&& range, Stencil&& stencil, Output&& result,
               Predicate pred) {
  const auto flags = detail::with_exactly(ranges::ssize(range), stencil, "ranges::remove_copy_if", "stencil");
  const auto write = [&](auto out) {
    return impel::remove_copy_if(policy, ranges::begin(range), ranges::end(range), flags, out, pred);
  };
  return detail::result_of<in_out_result>(
      [&] { return detail::write_within(policy, "ranges::remove_copy_if", ranges::ssize(range), write, result); },
      ranges::end(range));
}

/// Copies element i if pred(stencil[i]) is false.
template <class Range, class Stencil, class Output, class Predicate,
          class = detail::range_call<detail::operands<Range, Stencil, Output>, Predicate>>
in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>
remove_copy_if(Range&& range, Stencil&& stencil, Output&& result, Predicate pred) {
  return ranges::remove_copy_if(detail::system_for_operands<Range, Stencil, Output>(), std::forward<Range>(range),
                                std::forward<Stencil>(stencil), std::forward<Output>(result), pred);
}

/// Keeps the first of each run of equal elements.
template <class Policy, class Range, class BinaryPredicate = equal_to<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, BinaryPredicate, Projection>>
detail::result_t<Policy, borrowed_subrange_t<Range>>
unique(const detail::execution_policy_base<Policy>& policy, Range&& range, BinaryPredicate pred = {},
       Projection proj = {}) {
  return detail::tail_of(range, [&] {
    return impel::unique(policy, ranges::begin(range), ranges::end(range), detail::projected_test<2>(pred, proj));
  });
}

/// Keeps the first of each run of equal elements.
template <class Range, class BinaryPredicate = equal_to<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, BinaryPredicate, Projection>>
borrowed_subrange_t<Range>
unique(Range&& range, BinaryPredicate pred = {}, Projection proj = {}) {
  return ranges::unique(detail::system_for_operands<Range>(), std::forward<Range>(range), pred, proj);
}

/// Copies the first of each run of equal elements.
template <class Policy, class Range, class Output, class BinaryPredicate = equal_to<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Output>, BinaryPredicate, Projection>>
detail::result_t<Policy, in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>>
unique_copy(const detail::execution_policy_base<Policy>& policy, Range&& range, Output&& result,
            BinaryPredicate pred = {}, Projection proj = {}) {
  const auto write = [&](auto out) {
    return impel::unique_copy(policy, ranges::begin(range), ranges::end(range), out,
                              detail::projected_test<2>(pred, proj));
  };
  return detail::result_of<in_out_result>(
      [&] { return detail::write_within(policy, "ranges::unique_copy", ranges::ssize(range), write, result); },
      ranges::end(range));
}

/// Copies the first of each run of equal elements.
template <class Range, class Output, class BinaryPredicate = equal_to<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range, Output>, BinaryPredicate, Projection>>
in_out_result<borrowed_iterator_t<Range>, borrowed_output_t<Output>>
unique_copy(Range&& range, Output&& result, BinaryPredicate pred = {}, Projection proj = {}) {
  return ranges::unique_copy(detail::system_for_operands<Range, Output>(), std::forward<Range>(range),
                             std::forward<Output>(result), pred, proj);
}

/// Returns the number of runs of equal elements.
template <class Policy, class Range, class BinaryPredicate = equal_to<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, BinaryPredicate, Projection>>
detail::result_t<Policy, std::ptrdiff_t>
unique_count(const detail::execution_policy_base<Policy>& policy, Range&& range, BinaryPredicate pred = {},
             Projection proj = {}) {
  return impel::unique_count(policy, ranges::begin(range), ranges::end(range), detail::projected_test<2>(pred, proj));
}

/// Returns the number of runs of equal elements.
template <class Range, class BinaryPredicate = equal_to<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, BinaryPredicate, Projection>>
std::ptrdiff_t
unique_count(Range&& range, BinaryPredicate pred = {}, Projection proj = {}) {
  return ranges::unique_count(detail::system_for_operands<Range>(), std::forward<Range>(range), pred, proj);
}

/// Keeps the first key and value of each run of equal keys, and returns both ends.
template <class Policy, class Keys, class Values, class BinaryPredicate = equal_to<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Keys, Values>, BinaryPredicate, Projection>>
detail::result_t<Policy, pair<borrowed_iterator_t<Keys>, borrowed_output_t<Values>>>
unique_by_key(const detail::execution_policy_base<Policy>& policy, Keys&& keys, Values&& values,
              BinaryPredicate pred = {}, Projection proj = {}) {
  return impel::unique_by_key(policy, ranges::begin(keys), ranges::end(keys),
                              detail::with_exactly(ranges::ssize(keys), values, "ranges::unique_by_key", "values"),
                              detail::projected_test<2>(pred, proj));
}

/// Keeps the first key and value of each run of equal keys, and returns both ends.
template <class Keys, class Values, class BinaryPredicate = equal_to<>, class Projection = identity<>,
          class = detail::range_call<detail::operands<Keys, Values>, BinaryPredicate, Projection>>
pair<borrowed_iterator_t<Keys>, borrowed_output_t<Values>>
unique_by_key(Keys&& keys, Values&& values, BinaryPredicate pred = {}, Projection proj = {}) {
  return ranges::unique_by_key(detail::system_for_operands<Keys, Values>(), std::forward<Keys>(keys),
                               std::forward<Values>(values), pred, proj);
}

/// Copies the first key and value of each run of equal keys, and returns both ends.
template <class Policy, class Keys, class Values, class KeyOutput, class ValueOutput,
          class BinaryPredicate = equal_to<>, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Keys, Values, KeyOutput, ValueOutput>,
                                            BinaryPredicate, Projection>>
detail::result_t<Policy, pair<borrowed_output_t<KeyOutput>, borrowed_output_t<ValueOutput>>>
unique_by_key_copy(const detail::execution_policy_base<Policy>& policy, Keys&& keys, Values&& values,
                   KeyOutput&& keys_result, ValueOutput&& values_result, BinaryPredicate pred = {},
                   Projection proj = {}) {
  const auto values_first = detail::with_exactly(ranges::ssize(keys), values, "ranges::unique_by_key_copy", "values");
  const auto write = [&](auto keys_out, auto values_out) {
    return impel::unique_by_key_copy(policy, ranges::begin(keys), ranges::end(keys), values_first, keys_out, values_out,
                                     detail::projected_test<2>(pred, proj));
  };
  return detail::write_within(policy, "ranges::unique_by_key_copy", ranges::ssize(keys), write, keys_result,
                              values_result);
}

/// Copies the first key and value of each run of equal keys, and returns both ends.
template <
    class Keys, class Values, class KeyOutput, class ValueOutput, class BinaryPredicate = equal_to<>,
    class Projection = identity<>,
    class = detail::range_call<detail::operands<Keys, Values, KeyOutput, ValueOutput>, BinaryPredicate, Projection>>
pair<borrowed_output_t<KeyOutput>, borrowed_output_t<ValueOutput>>
unique_by_key_copy(Keys&& keys, Values&& values, KeyOutput&& keys_result, ValueOutput&& values_result,
                   BinaryPredicate pred = {}, Projection proj = {}) {
  return ranges::unique_by_key_copy(detail::system_for_operands<Keys, Values, KeyOutput, ValueOutput>(),
                                    std::forward<Keys>(keys), std::forward<Values>(values),
                                    std::forward<KeyOutput>(keys_result), std::forward<ValueOutput>(values_result),
                                    pred, proj);
}

}  // namespace ranges
IMPEL_NAMESPACE_END
