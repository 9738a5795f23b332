/// \file
/// Counts of the elements in each of a number of bins. A bin includes its lower edge and not its upper one. Elements in
/// no bin, and NaN, are not counted. With weights, each bin gets the sum of its elements' weights, with the promises of
/// <impel/scatter_reduce.hpp>. `bins` is one of these:
///
///     impel::even_bins(low, high)       equal parts of [low, high); exact for integers, and otherwise up to rounding
///     impel::bins_between(edges_first)  edges, of which there is one more than there are counts
///     f                                 f(element) is the bin's number
///
/// - Defaults: each element has the weight 1. The counts are overwritten, and not added to.
/// - Preconditions: the edges ascend. Even bins that are too narrow for their type are std::invalid_argument.
/// - Aliasing: the counts must not overlap an input.
/// - Scratch: a table of counts, and on a CPU up to one for each thread. Weights take that of scatter_reduce.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// impel::device_vector<int> ages = {3, 41, 25, 29, 99}, counts(3);
/// impel::histogram(ages.begin(), ages.end(), counts.begin(), counts.end(), impel::even_bins(0, 60));
/// for (int n : counts) std::cout << n << ' ';  // Prints: 1 2 1
/// ```
#pragma once

#include <stdexcept>

#include "binary_search.hpp"
#include "detail/algorithms/histogram.hpp"

IMPEL_NAMESPACE_BEGIN

template <class T>
struct even_bins_t {
  T low;
  T high;
};

template <class Iterator>
struct bins_between_t {
  Iterator edges;
};

/// Bins that are equal parts of [low, high).
template <class Low, class High>
even_bins_t<std::common_type_t<Low, High>>
even_bins(Low low, High high) {
  using T = std::common_type_t<Low, High>;
  const even_bins_t<T> range{static_cast<T>(low), static_cast<T>(high)};
  bool is_finite = true;
  if constexpr (std::is_floating_point_v<T>) is_finite = IMPEL_ISFINITE(range.high - range.low);
  if (!(range.low < range.high) || !is_finite)
    throw std::invalid_argument("impel::even_bins: `low` must be below `high`, by a finite amount");
  return range;
}

/// Bins between ascending edges.
template <class Iterator>
bins_between_t<Iterator>
bins_between(Iterator edges_first) {
  return {edges_first};
}

/// Overwrites each count with the number of elements in its bin.
template <class Policy, class InputIt, class CountOutputIt, class Bins,
          class = detail::policy_call<Policy, InputIt, CountOutputIt>>
void
histogram(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, CountOutputIt counts_first,
          CountOutputIt counts_last, Bins bins) {
  detail::dispatch_from_host<detail::histogram_algorithm, detail::input<InputIt>, detail::output<CountOutputIt>>(
      policy, first, last, counts_first, counts_last, bins);
}

/// Overwrites each count with the number of elements in its bin.
template <class InputIt, class CountOutputIt, class Bins, class = detail::iterator_call<InputIt, CountOutputIt>>
void
histogram(InputIt first, InputIt last, CountOutputIt counts_first, CountOutputIt counts_last, Bins bins) {
  impel::histogram(detail::system_for<InputIt, CountOutputIt>(), first, last, counts_first, counts_last, bins);
}

/// Overwrites each total with the sum of the weights of the elements in its bin.
template <class Policy, class InputIt, class WeightIt, class OutputIt, class Bins,
          class = detail::policy_call<Policy, InputIt, WeightIt, OutputIt>>
void
histogram(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, WeightIt weights_first,
          OutputIt totals_first, OutputIt totals_last, Bins bins) {
  detail::dispatch_from_host<detail::histogram_algorithm, detail::input<InputIt>, detail::input<WeightIt>,
                             detail::output<OutputIt>>(policy, first, last, weights_first, totals_first, totals_last,
                                                       bins);
}

/// Overwrites each total with the sum of the weights of the elements in its bin.
template <class InputIt, class WeightIt, class OutputIt, class Bins,
          class = detail::iterator_call<InputIt, WeightIt, OutputIt>>
void
histogram(InputIt first, InputIt last, WeightIt weights_first, OutputIt totals_first, OutputIt totals_last, Bins bins) {
  impel::histogram(detail::system_for<InputIt, WeightIt, OutputIt>(), first, last, weights_first, totals_first,
                   totals_last, bins);
}

IMPEL_NAMESPACE_END
