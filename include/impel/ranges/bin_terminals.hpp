/// \file
/// The calls that run a pipeline (<impel/views.hpp>) into bins. <impel/ranges/terminals.hpp> has the others.
#pragma once

#include "../detail/pipelines/bins.hpp"
#include "scatter_reduce.hpp"
#include "terminals.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// A pipeline that gives a range's elements as they are.
template <class Range>
auto
as_pipeline(Range& range) {
  const auto view = detail::as_view(range);
  using T = typename decltype(view)::value_type;
  return detail::followed_by<unchanged_view, T>(view);
}

}  // namespace detail

namespace ranges {

/// Overwrites each count with the number of elements in its bin. <impel/histogram.hpp> describes `bins`.
template <class Policy, class Pipeline, class Counts, class Bins,
          detail::policy_pipeline_call<Policy, Pipeline, Bins>* = nullptr, detail::require<is_range_v<Counts>> = 0>
void
histogram(const detail::execution_policy_base<Policy>& policy, const Pipeline& pipeline, Counts&& counts, Bins bins) {
  const auto first = ranges::begin(counts);
  const detail::index bin_count = ranges::ssize(counts);
  const auto checked =
      detail::on_whole<detail::index, typename Pipeline::value_type>(detail::checked_bins(bins, bin_count));
  detail::dispatch_from_host<detail::pipeline_histogram_algorithm, detail::valid_view<Pipeline>,
                             detail::output<iterator_t<Counts>>>(policy, pipeline, first, bin_count, checked);
}

/// Overwrites each count with the number of elements in its bin.
template <class Pipeline, class Counts, class Bins, detail::pipeline_call<Pipeline, Bins>* = nullptr,
          detail::require<is_range_v<Counts>> = 0>
void
histogram(const Pipeline& pipeline, Counts&& counts, Bins bins) {
  ranges::histogram(detail::system_for_view_t<Pipeline, Counts>(), pipeline, counts, bins);
}

/// Takes tuples of an index and a value, and combines each value into result[index], as <impel/scatter_reduce.hpp>
/// describes. An index outside the result is std::invalid_argument, but other slots may have changed by then.
template <class Policy, class Pipeline, class Result, class BinaryOp = plus<>,
          detail::policy_pipeline_call<Policy, Pipeline, BinaryOp>* = nullptr,
          detail::require<is_range_v<Result> && !detail::is_operand_v<BinaryOp>> = 0>
void
scatter_reduce(const detail::execution_policy_base<Policy>& policy, const Pipeline& pipeline, Result&& result,
               BinaryOp op = {}) {
  const auto first = ranges::begin(result);
  const detail::index slot_count = ranges::ssize(result);
  detail::dispatch_from_host<detail::pipeline_scatter_reduce_algorithm, detail::indexed_values<Pipeline>,
                             detail::output<iterator_t<Result>>, detail::callable<BinaryOp, 2>>(policy, pipeline, first,
                                                                                                slot_count, op);
}

/// Takes tuples of an index and a value, and combines each value into result[index].
template <class Pipeline, class Result, class BinaryOp = plus<>, detail::pipeline_call<Pipeline, BinaryOp>* = nullptr,
          detail::require<is_range_v<Result> && !detail::is_operand_v<BinaryOp>> = 0>
void
scatter_reduce(const Pipeline& pipeline, Result&& result, BinaryOp op = {}) {
  ranges::scatter_reduce(detail::system_for_view_t<Pipeline, Result>(), pipeline, result, op);
}

/// The same for a range of such tuples, or a view that has kept random access.
template <class Policy, class Pairs, class Result, class BinaryOp = plus<>,
          detail::require<is_range_v<Pairs> && is_range_v<Result> && !detail::is_operand_v<BinaryOp>> = 0>
void
scatter_reduce(const detail::execution_policy_base<Policy>& policy, Pairs&& pairs, Result&& result, BinaryOp op = {}) {
  ranges::scatter_reduce(policy, detail::as_pipeline(pairs), result, op);
}

/// The same for a range of such tuples, or a view that has kept random access.
template <class Pairs, class Result, class BinaryOp = plus<>,
          detail::require<is_range_v<Pairs> && is_range_v<Result> && !detail::is_operand_v<BinaryOp>> = 0>
void
scatter_reduce(Pairs&& pairs, Result&& result, BinaryOp op = {}) {
  ranges::scatter_reduce(detail::as_pipeline(pairs), result, op);
}

}  // namespace ranges
IMPEL_NAMESPACE_END
