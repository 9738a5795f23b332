/// \file
/// The range forms of the partitions, all of which are stable.
#pragma once

#include "../detail/ranges/bounded_output.hpp"
#include "../detail/ranges/projection.hpp"
#include "../multisplit.hpp"
#include "../partition.hpp"

IMPEL_NAMESPACE_BEGIN
namespace ranges {

/// Moves the elements for which `pred` is true to the front, in order, and returns the others.
template <class Policy, class Range, class Predicate, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Predicate, Projection>>
detail::result_t<Policy, borrowed_subrange_t<Range>>
partition(const detail::execution_policy_base<Policy>& policy, Range&& range, Predicate pred, Projection proj = {}) {
  return detail::tail_of(range, [&] {
    return impel::partition(policy, ranges::begin(range), ranges::end(range),
                            detail::projected_predicate<Range>(pred, proj));
  });
}

/// Moves the elements for which `pred` is true to the front, in order, and returns the others.
template <class Range, class Predicate, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Predicate, Projection>>
borrowed_subrange_t<Range>
partition(Range&& range, Predicate pred, Projection proj = {}) {
  return ranges::partition(detail::system_for_operands<Range>(), std::forward<Range>(range), pred, proj);
}

/// Moves element i to the front if pred(stencil[i]) is true, in order, and returns the others.
template <class Policy, class Range, class Stencil, class Predicate,
          class = detail::policy_range_call<Policy, detail::operands<Range, Stencil>, Predicate>>
detail::result_t<Policy, borrowed_subrange_t<Range>>
partition(const detail::execution_policy_base<Policy>& policy, Range&& range, Stencil&& stencil, Predicate pred) {
  const auto flags = detail::with_exactly(ranges::ssize(range), stencil, "ranges::partition", "stencil");
  return detail::tail_of(
      range, [&] { return impel::partition(policy, ranges::begin(range), ranges::end(range), flags, pred); });
}

/// Moves element i to the front if pred(stencil[i]) is true, in order, and returns the others.
template <class Range, class Stencil, class Predicate,
          class = detail::range_call<detail::operands<Range, Stencil>, Predicate>>
borrowed_subrange_t<Range>
partition(Range&& range, Stencil&& stencil, Predicate pred) {
  return ranges::partition(detail::system_for_operands<Range, Stencil>(), std::forward<Range>(range),
                           std::forward<Stencil>(stencil), pred);
}

/// Copies each element to the output that `pred` chooses, in order.
template <
    class Policy, class Range, class TrueOutput, class FalseOutput, class Predicate, class Projection = identity<>,
    class = detail::policy_range_call<Policy, detail::operands<Range, TrueOutput, FalseOutput>, Predicate, Projection>>
detail::result_t<Policy, in_out_out_result<borrowed_iterator_t<Range>, borrowed_output_t<TrueOutput>,
                                           borrowed_output_t<FalseOutput>>>
partition_copy(const detail::execution_policy_base<Policy>& policy, Range&& range, TrueOutput&& out_true,
               FalseOutput&& out_false, Predicate pred, Projection proj = {}) {
  const auto write = [&](auto chosen, auto others) {
    return impel::partition_copy(policy, ranges::begin(range), ranges::end(range), chosen, others,
                                 detail::projected_predicate<Range>(pred, proj));
  };
  return detail::result_of<in_out_out_result>(
      [&] {
        return detail::write_within(policy, "ranges::partition_copy", ranges::ssize(range), write, out_true, out_false);
      },
      ranges::end(range));
}

/// Copies each element to the output that `pred` chooses, in order.
template <class Range, class TrueOutput, class FalseOutput, class Predicate, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range, TrueOutput, FalseOutput>, Predicate, Projection>>
in_out_out_result<borrowed_iterator_t<Range>, borrowed_output_t<TrueOutput>, borrowed_output_t<FalseOutput>>
partition_copy(Range&& range, TrueOutput&& out_true, FalseOutput&& out_false, Predicate pred, Projection proj = {}) {
  return ranges::partition_copy(detail::system_for_operands<Range, TrueOutput, FalseOutput>(),
                                std::forward<Range>(range), std::forward<TrueOutput>(out_true),
                                std::forward<FalseOutput>(out_false), pred, proj);
}

/// Copies element i to the output that pred(stencil[i]) chooses, in order.
template <
    class Policy, class Range, class Stencil, class TrueOutput, class FalseOutput, class Predicate,
    class = detail::policy_range_call<Policy, detail::operands<Range, Stencil, TrueOutput, FalseOutput>, Predicate>>
detail::result_t<Policy, in_out_out_result<borrowed_iterator_t<Range>, borrowed_output_t<TrueOutput>,
                                           borrowed_output_t<FalseOutput>>>
partition_copy(const detail::execution_policy_base<Policy>& policy, Range&& range, Stencil&& stencil,
               TrueOutput&& out_true, FalseOutput&& out_false, Predicate pred) {
  const auto flags = detail::with_exactly(ranges::ssize(range), stencil, "ranges::partition_copy", "stencil");
  const auto write = [&](auto chosen, auto others) {
    return impel::partition_copy(policy, ranges::begin(range), ranges::end(range), flags, chosen, others, pred);
  };
  return detail::result_of<in_out_out_result>(
      [&] {
        return detail::write_within(policy, "ranges::partition_copy", ranges::ssize(range), write, out_true, out_false);
      },
      ranges::end(range));
}

/// Copies element i to the output that pred(stencil[i]) chooses, in order.
template <class Range, class Stencil, class TrueOutput, class FalseOutput, class Predicate,
          class = detail::range_call<detail::operands<Range, Stencil, TrueOutput, FalseOutput>, Predicate>>
in_out_out_result<borrowed_iterator_t<Range>, borrowed_output_t<TrueOutput>, borrowed_output_t<FalseOutput>>
partition_copy(Range&& range, Stencil&& stencil, TrueOutput&& out_true, FalseOutput&& out_false, Predicate pred) {
  return ranges::partition_copy(detail::system_for_operands<Range, Stencil, TrueOutput, FalseOutput>(),
                                std::forward<Range>(range), std::forward<Stencil>(stencil),
                                std::forward<TrueOutput>(out_true), std::forward<FalseOutput>(out_false), pred);
}

/// Moves the elements for which `pred` is true to the front, in order, and returns the others.
template <class Policy, class Range, class Predicate, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Predicate, Projection>>
detail::result_t<Policy, borrowed_subrange_t<Range>>
stable_partition(const detail::execution_policy_base<Policy>& policy, Range&& range, Predicate pred,
                 Projection proj = {}) {
  return detail::tail_of(range, [&] {
    return impel::stable_partition(policy, ranges::begin(range), ranges::end(range),
                                   detail::projected_predicate<Range>(pred, proj));
  });
}

/// Moves the elements for which `pred` is true to the front, in order, and returns the others.
template <class Range, class Predicate, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Predicate, Projection>>
borrowed_subrange_t<Range>
stable_partition(Range&& range, Predicate pred, Projection proj = {}) {
  return ranges::stable_partition(detail::system_for_operands<Range>(), std::forward<Range>(range), pred, proj);
}

/// Moves element i to the front if pred(stencil[i]) is true, in order, and returns the others.
template <class Policy, class Range, class Stencil, class Predicate,
          class = detail::policy_range_call<Policy, detail::operands<Range, Stencil>, Predicate>>
detail::result_t<Policy, borrowed_subrange_t<Range>>
stable_partition(const detail::execution_policy_base<Policy>& policy, Range&& range, Stencil&& stencil,
                 Predicate pred) {
  const auto flags = detail::with_exactly(ranges::ssize(range), stencil, "ranges::stable_partition", "stencil");
  return detail::tail_of(
      range, [&] { return impel::stable_partition(policy, ranges::begin(range), ranges::end(range), flags, pred); });
}

/// Moves element i to the front if pred(stencil[i]) is true, in order, and returns the others.
template <class Range, class Stencil, class Predicate,
          class = detail::range_call<detail::operands<Range, Stencil>, Predicate>>
borrowed_subrange_t<Range>
stable_partition(Range&& range, Stencil&& stencil, Predicate pred) {
  return ranges::stable_partition(detail::system_for_operands<Range, Stencil>(), std::forward<Range>(range),
                                  std::forward<Stencil>(stencil), pred);
}

/// Copies each element to the output that `pred` chooses, in order.
template <
    class Policy, class Range, class TrueOutput, class FalseOutput, class Predicate, class Projection = identity<>,
    class = detail::policy_range_call<Policy, detail::operands<Range, TrueOutput, FalseOutput>, Predicate, Projection>>
detail::result_t<Policy, in_out_out_result<borrowed_iterator_t<Range>, borrowed_output_t<TrueOutput>,
                                           borrowed_output_t<FalseOutput>>>
stable_partition_copy(const detail::execution_policy_base<Policy>& policy, Range&& range, TrueOutput&& out_true,
                      FalseOutput&& out_false, Predicate pred, Projection proj = {}) {
  const auto write = [&](auto chosen, auto others) {
    return impel::stable_partition_copy(policy, ranges::begin(range), ranges::end(range), chosen, others,
                                        detail::projected_predicate<Range>(pred, proj));
  };
  return detail::result_of<in_out_out_result>(
      [&] {
        return detail::write_within(policy, "ranges::stable_partition_copy", ranges::ssize(range), write, out_true,
                                    out_false);
      },
      ranges::end(range));
}

/// Copies each element to the output that `pred` chooses, in order.
template <class Range, class TrueOutput, class FalseOutput, class Predicate, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range, TrueOutput, FalseOutput>, Predicate, Projection>>
in_out_out_result<borrowed_iterator_t<Range>, borrowed_output_t<TrueOutput>, borrowed_output_t<FalseOutput>>
stable_partition_copy(Range&& range, TrueOutput&& out_true, FalseOutput&& out_false, Predicate pred,
                      Projection proj = {}) {
  return ranges::stable_partition_copy(detail::system_for_operands<Range, TrueOutput, FalseOutput>(),
                                       std::forward<Range>(range), std::forward<TrueOutput>(out_true),
                                       std::forward<FalseOutput>(out_false), pred, proj);
}

/// Copies element i to the output that pred(stencil[i]) chooses, in order.
template <
    class Policy, class Range, class Stencil, class TrueOutput, class FalseOutput, class Predicate,
    class = detail::policy_range_call<Policy, detail::operands<Range, Stencil, TrueOutput, FalseOutput>, Predicate>>
detail::result_t<Policy, in_out_out_result<borrowed_iterator_t<Range>, borrowed_output_t<TrueOutput>,
                                           borrowed_output_t<FalseOutput>>>
stable_partition_copy(const detail::execution_policy_base<Policy>& policy, Range&& range, Stencil&& stencil,
                      TrueOutput&& out_true, FalseOutput&& out_false, Predicate pred) {
  const auto flags = detail::with_exactly(ranges::ssize(range), stencil, "ranges::stable_partition_copy", "stencil");
  const auto write = [&](auto chosen, auto others) {
    return impel::stable_partition_copy(policy, ranges::begin(range), ranges::end(range), flags, chosen, others, pred);
  };
  return detail::result_of<in_out_out_result>(
      [&] {
        return detail::write_within(policy, "ranges::stable_partition_copy", ranges::ssize(range), write, out_true,
                                    out_false);
      },
      ranges::end(range));
}

/// Copies element i to the output that pred(stencil[i]) chooses, in order.
template <class Range, class Stencil, class TrueOutput, class FalseOutput, class Predicate,
          class = detail::range_call<detail::operands<Range, Stencil, TrueOutput, FalseOutput>, Predicate>>
in_out_out_result<borrowed_iterator_t<Range>, borrowed_output_t<TrueOutput>, borrowed_output_t<FalseOutput>>
stable_partition_copy(Range&& range, Stencil&& stencil, TrueOutput&& out_true, FalseOutput&& out_false,
                      Predicate pred) {
  return ranges::stable_partition_copy(detail::system_for_operands<Range, Stencil, TrueOutput, FalseOutput>(),
                                       std::forward<Range>(range), std::forward<Stencil>(stencil),
                                       std::forward<TrueOutput>(out_true), std::forward<FalseOutput>(out_false), pred);
}

/// Returns whether all the elements for which `pred` is true come before the others.
template <class Policy, class Range, class Predicate, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Predicate, Projection>>
detail::result_t<Policy, bool>
is_partitioned(const detail::execution_policy_base<Policy>& policy, Range&& range, Predicate pred,
               Projection proj = {}) {
  return impel::is_partitioned(policy, ranges::begin(range), ranges::end(range),
                               detail::projected_predicate<Range>(pred, proj));
}

/// Returns whether all the elements for which `pred` is true come before the others.
template <class Range, class Predicate, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Predicate, Projection>>
bool
is_partitioned(Range&& range, Predicate pred, Projection proj = {}) {
  return ranges::is_partitioned(detail::system_for_operands<Range>(), std::forward<Range>(range), pred, proj);
}

/// Returns the first element of a partitioned range for which `pred` is false, by binary search.
template <class Policy, class Range, class Predicate, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range>, Predicate, Projection>>
detail::result_t<Policy, borrowed_iterator_t<Range>>
partition_point(const detail::execution_policy_base<Policy>& policy, Range&& range, Predicate pred,
                Projection proj = {}) {
  return impel::partition_point(policy, ranges::begin(range), ranges::end(range),
                                detail::projected_predicate<Range>(pred, proj));
}

/// Returns the first element of a partitioned range for which `pred` is false, by binary search.
template <class Range, class Predicate, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range>, Predicate, Projection>>
borrowed_iterator_t<Range>
partition_point(Range&& range, Predicate pred, Projection proj = {}) {
  return ranges::partition_point(detail::system_for_operands<Range>(), std::forward<Range>(range), pred, proj);
}

/// Groups the elements by bucket_of(element). Writes where each bucket starts, and then the number of elements.
template <class Policy, class Range, class Offsets, class BucketOf, class Projection = identity<>,
          class = detail::policy_range_call<Policy, detail::operands<Range, Offsets>, BucketOf, Projection>>
void
multisplit(const detail::execution_policy_base<Policy>& policy, Range&& range, Offsets&& offsets, BucketOf bucket_of,
           Projection proj = {}) {
  impel::multisplit(policy, ranges::begin(range), ranges::end(range), ranges::begin(offsets), ranges::end(offsets),
                    detail::projected_call<std::int64_t, 1>(bucket_of, proj));
}

/// Groups the elements by bucket_of(element). Writes where each bucket starts, and then the number of elements.
template <class Range, class Offsets, class BucketOf, class Projection = identity<>,
          class = detail::range_call<detail::operands<Range, Offsets>, BucketOf, Projection>>
void
multisplit(Range&& range, Offsets&& offsets, BucketOf bucket_of, Projection proj = {}) {
  ranges::multisplit(detail::system_for_operands<Range, Offsets>(), std::forward<Range>(range),
                     std::forward<Offsets>(offsets), bucket_of, proj);
}

}  // namespace ranges
IMPEL_NAMESPACE_END
