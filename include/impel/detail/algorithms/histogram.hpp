// Implements <impel/histogram.hpp>.
//
// lower_bins turns each way of specifying bins into a functor from an element to its bin: fixed-point arithmetic for
// even integer bins, one multiplication for even floating-point bins, and a binary search for explicit edges. The
// `histogram` primitive does the counting, and ignores bin numbers that are out of range. Weights are added by
// the `scatter_reduce` primitive.
#pragma once

#include <cmath>
#include <stdexcept>

#include "../primitives/histogram.hpp"
#include "../primitives/scatter_reduce.hpp"
#include "binary_search.hpp"
#include "common/workspace.hpp"

IMPEL_NAMESPACE_BEGIN

template <class T>
struct even_bins_t;
template <class Iterator>
struct bins_between_t;

namespace detail {

/// floor(a * b / c), where a < c and the product may have more than 64 bits.
IMPEL_INLINE std::uint64_t scaled(std::uint64_t a, std::uint64_t b, std::uint64_t c) {
  std::uint64_t quotient = 0;
  std::uint64_t rest = 0;
  const auto add = [&](std::uint64_t term) {
    const bool carries = rest >= c - term;
    quotient += carries ? 1 : 0;
    rest += carries ? term - c : term;
  };
  IMPEL_NO_UNROLL
  for (int bit = 63; bit >= 0; --bit) {
    quotient *= 2;
    add(rest);
    if ((b >> bit & 1) != 0) add(a);
  }
  return quotient;
}

/// Whether a < b, whatever their signs.
template <class A, class B>
IMPEL_INLINE bool is_below(A a, B b) {
  const bool a_is_negative = std::is_signed_v<A> && static_cast<std::int64_t>(a) < 0;
  const bool b_is_negative = std::is_signed_v<B> && static_cast<std::int64_t>(b) < 0;
  return a_is_negative != b_is_negative ? a_is_negative : static_cast<std::uint64_t>(a) < static_cast<std::uint64_t>(b);
}

/// Maps an integer to its bin by multiplying by bins / width in fixed point. The fraction is rounded up, which makes
/// the result exact for a width of up to 2^32.
template <class Bound>
struct even_integer_bin {
  even_bins_t<Bound> range;
  std::uint64_t bins;
  std::uint64_t width;
  std::uint64_t whole;
  std::uint64_t fraction;

  even_integer_bin(const even_bins_t<Bound>& given, index count)
      : range(given),
        bins(static_cast<std::uint64_t>(count)),
        width(static_cast<std::uint64_t>(given.high) - static_cast<std::uint64_t>(given.low)),
        whole(bins / width),
        fraction(detail::scaled(bins % width, UINT64_MAX, width) + 1) {
    if (fraction * width > width) ++fraction;  // the product was just short of a multiple of 2^64
  }

  template <class T>
  IMPEL_INLINE index operator()(T element) const {
    if (detail::is_below(element, range.low) || !detail::is_below(element, range.high)) return -1;
    const std::uint64_t offset = static_cast<std::uint64_t>(element) - static_cast<std::uint64_t>(range.low);
    if (sizeof(Bound) > 4 && width > std::uint64_t{1} << 32)
      return static_cast<index>(detail::scaled(offset, bins, width));
    const std::uint64_t low = static_cast<std::uint32_t>(offset);
    return static_cast<index>(low * whole + ((low * (fraction >> 32) + (low * (fraction & UINT32_MAX) >> 32)) >> 32));
  }
};

template <class RealType>
struct even_real_bin {
  RealType low;
  RealType high;
  RealType scale;
  index bins;

  IMPEL_INLINE index operator()(RealType element) const {
    if (!(element >= low && element < high)) return -1;
    return detail::min(static_cast<index>((element - low) * scale), bins - 1);
  }
};

template <class Search>
struct bin_below_edge {
  Search first_greater_edge;

  template <class T>
  IMPEL_INLINE index operator()(T&& element) const {
    return first_greater_edge(element) - 1;
  }
};

template <class T, class Backend, class F>
auto lower_bins(const Backend& backend, const F& f, index /*bins*/) {
  return detail::wrap<index>(backend, f);
}

template <class T, class Backend, class Bound>
auto lower_bins(const Backend& /*backend*/, const even_bins_t<Bound>& range, index bins) {
  using RealType = std::common_type_t<T, Bound>;
  if constexpr (std::is_integral_v<RealType>) {
    return even_integer_bin<Bound>(range, bins);
  } else {
    const auto low = static_cast<RealType>(range.low);
    const auto high = static_cast<RealType>(range.high);
    RealType scale = static_cast<RealType>(bins) / (high - low);
    if constexpr (std::is_floating_point_v<RealType>) {
      if (!std::isfinite(scale))
        throw std::invalid_argument("impel::histogram: the bins are too narrow for their type");
      // If the scale were rounded down, an element exactly on an edge would fall into the bin below.
      if (std::fma(scale, high - low, -static_cast<RealType>(bins)) < 0) scale = std::nextafter(scale, 2 * scale);
    }
    return even_real_bin<RealType>{low, high, scale, bins};
  }
}

template <class T, class Backend, class Iterator>
auto lower_bins(const Backend& backend, const bins_between_t<Iterator>& given, index bins) {
  auto search = detail::search_in<search_goal::upper_bound, iterator_value_t<Iterator>>(
      backend, given.edges, given.edges + (bins + 1), less<>());
  return bin_below_edge<decltype(search)>{search};
}

/// Weights are added in the type that `total + weight` has.
template <class Weight, class Total, bool = std::is_arithmetic_v<Total>>
struct weight_total {
  using type = decltype(std::declval<Total>() + std::declval<Weight>());
};
template <class Weight, class Total>
struct weight_total<Weight, Total, false> : weight_total<Weight, Weight, true> {};

namespace generic {

template <class Policy, class Input, class Counts, class Bins>
void histogram(execution_policy<Policy>& policy, Input first, Input last, Counts counts_first, Counts counts_last,
               Bins bins) {
  const auto backend = detail::backend_for(policy);
  const index bin_count = counts_last - counts_first;
  if (bin_count <= 0) return;
  primitives::histogram(backend, last - first, detail::lower(backend, first),
                        detail::lower_bins<iterator_value_t<Input>>(backend, bins, bin_count), bin_count,
                        detail::lower(backend, counts_first));
}

template <class Policy, class Input, class Weights, class Totals, class Bins>
void histogram(execution_policy<Policy>& policy, Input first, Input last, Weights weights_first, Totals totals_first,
               Totals totals_last, Bins bins) {
  using total = typename weight_total<iterator_value_t<Weights>, iterator_value_t<Totals>>::type;
  static_assert(has_reducer_v<known::plus, total>, "impel: weights must be integers, floats or doubles");
  const auto backend = detail::backend_for(policy);
  const index bin_count = totals_last - totals_first;
  if (bin_count <= 0) return;
  const auto bin_of = detail::lower_bins<iterator_value_t<Input>>(backend, bins, bin_count);
  const auto add_weights = [&](span<total> totals) {
    primitives::scatter_reduce_from<known::plus>(backend, last - first,
                                                 detail::map_over(bin_of, detail::lower(backend, first)),
                                                 detail::lower(backend, weights_first), total{0}, bin_count, totals);
  };
  const auto sink = detail::lower(backend, totals_first);
  if constexpr (std::is_same_v<decltype(sink), const span<total>>) {
    add_weights(sink);
  } else {
    // Any other output is written once, and never read.
    span<total> totals{};
    const workspace<std::decay_t<decltype(backend)>> space(
        backend, [&](arena& memory) { totals.data = memory.take<total>(bin_count); });
    add_weights(totals);
    primitives::map(backend, bin_count, totals, sink);
  }
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_HOST_ALGORITHM(histogram)
IMPEL_NAMESPACE_END
