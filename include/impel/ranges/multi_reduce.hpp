/// \file
/// Several reductions of a range or a pipeline, in one pass.
///
/// Under impel::into, the result is a tuple for one element of a vector of tuples, or of a zip.
///
/// ```cpp
/// namespace ranges = impel::ranges;
/// using impel::placeholders::_1;
/// impel::device_vector<int> v = {4, -1, 7};
/// const auto [sum, greatest, positives] = ranges::multi_reduce(
///     v, ranges::reduction(0), ranges::reduction(-1000, impel::maximum<>()), ranges::reduction(0, {}, _1 > 0));
/// std::cout << sum << ' ' << greatest << ' ' << positives;  // Prints: 10 7 2
/// ```
#pragma once

#include "terminals.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {
namespace adl {

template <class Init, class Op, class Projection>
struct reduction_t {
  Init init;
  Op op;
  Projection proj;
};

/// Gives the tuple of an element's projections.
template <class Totals, class... Projections>
struct project_each {
  mutable tuple<Projections...> projections;

  template <class T>
  IMPEL_INLINE Totals operator()(const T& x) const {
    return apply(x, std::index_sequence_for<Projections...>{});
  }
  template <class T, std::size_t... Positions>
  IMPEL_INLINE Totals apply(const T& x, std::index_sequence<Positions...> /*positions*/) const {
    (detail::refuse_device_lambda<Projections>(), ...);
    return Totals(static_cast<field_t<Positions, Totals>>(impel::get<Positions>(projections)(x))...);
  }
};

/// Combines two tuples field by field.
template <class Totals, class... Ops>
struct combine_each {
  mutable tuple<Ops...> ops;

  IMPEL_INLINE Totals operator()(const Totals& left, const Totals& right) const {
    return apply(left, right, std::index_sequence_for<Ops...>{});
  }
  template <std::size_t... Positions>
  IMPEL_INLINE Totals apply(const Totals& left, const Totals& right,
                            std::index_sequence<Positions...> /*positions*/) const {
    (detail::refuse_device_lambda<Ops>(), ...);
    return Totals(static_cast<field_t<Positions, Totals>>(
        impel::get<Positions>(ops)(impel::get<Positions>(left), impel::get<Positions>(right)))...);
  }
};

}  // namespace adl

template <class Totals, class... Projections, class T>
struct device_check::inner_calls<project_each<Totals, Projections...>, T>
    : all<functor<Projections, const remove_cvref_t<T>&>...> {};
template <class... Totals, class... Ops, class Left, class Right>
struct device_check::inner_calls<combine_each<tuple<Totals...>, Ops...>, Left, Right>
    : all<functor<Ops, const Totals&, const Totals&>...> {};

template <class... Totals, class... Ops>
struct filler<combine_each<tuple<Totals...>, Ops...>, tuple<Totals...>> {
  static constexpr bool exists = (filler<Ops, Totals>::exists && ...);

  static tuple<Totals...> from(const tuple<Totals...>& init) { return from(init, std::index_sequence_for<Ops...>{}); }
  template <std::size_t... Positions>
  static tuple<Totals...> from(const tuple<Totals...>& init, std::index_sequence<Positions...> /*positions*/) {
    return tuple<Totals...>(filler<Ops, Totals>::from(impel::get<Positions>(init))...);
  }
};

/// The type in which one reduction of elements of type T keeps its totals.
template <class T, class Init, class Op, class Projection>
auto
choose_total() {
  if constexpr (!has_visible_result_v<Projection>) {
    return type_identity<Init>{};
  } else if constexpr (std::is_void_v<typename stage_call<Projection, T>::result>) {
    return type_identity<Init>{};
  } else {
    return type_identity<accumulator_t<Op, Init, typename stage_call<Projection, T>::result>>{};
  }
}
template <class T, class Init, class Op, class Projection>
using total_for_t = typename decltype(detail::choose_total<T, Init, Op, Projection>())::type;

template <class T, class Init, class Op, class Projection>
constexpr bool
can_reduce() {
  using total = total_for_t<T, Init, Op, Projection>;
  return detail::stage_gives<total, Projection, T>() && detail::combines<total, Op, total>();
}

}  // namespace detail

namespace ranges {

/// One of the reductions of multi_reduce: `init` and proj(x) for each element x, combined by `op`.
template <class T, class BinaryOp = plus<>, class Projection = identity<>>
detail::reduction_t<detail::decayed_t<T>, BinaryOp, detail::reader_t<Projection>>
reduction(T init, BinaryOp op = {}, Projection proj = {}) {
  return {init, op, detail::as_reader(proj)};
}

/// Returns a tuple of the results of the reductions.
template <class Policy, class Input, class... Ts, class... Ops, class... Projections,
          class = detail::policy_call<Policy, detail::remove_cvref_t<Input>, Ops..., Projections...>>
detail::result_t<Policy, tuple<Ts...>>
multi_reduce(const detail::execution_policy_base<Policy>& policy, Input&& input,
             const detail::reduction_t<Ts, Ops, Projections>&... reductions) {
  const auto view = detail::as_view(input);
  using T = typename decltype(view)::value_type;
  constexpr bool is_valid = detail::valid_view<std::remove_const_t<decltype(view)>>::holds;
  constexpr bool fits = (detail::can_reduce<T, Ts, Ops, Projections>() && ...);
  static_assert(fits || !is_valid,
                "impel: each reduction of ranges::multi_reduce needs an operator on two totals, and a projection that "
                "turns an element into one");
  const tuple<Ts...> init(reductions.init...);
  if constexpr (is_valid && fits) {
    using totals = tuple<detail::total_for_t<T, Ts, Ops, Projections>...>;
    using project =
        detail::project_each<totals, decltype(detail::on_whole<detail::total_for_t<T, Ts, Ops, Projections>, T>(
                                         reductions.proj))...>;
    const auto terms = detail::followed_by<detail::transform_view, totals>(
        view, project{{detail::on_whole<detail::total_for_t<T, Ts, Ops, Projections>, T>(reductions.proj)...}});
    return ranges::reduce(policy, terms, init, detail::combine_each<totals, Ops...>{{reductions.op...}});
  } else {
    return detail::result_t<Policy, tuple<Ts...>>(init);
  }
}

/// Returns a tuple of the results of the reductions.
template <class Input, class... Ts, class... Ops, class... Projections,
          detail::require<detail::is_viewable_v<Input>> = 0>
tuple<Ts...>
multi_reduce(Input&& input, const detail::reduction_t<Ts, Ops, Projections>&... reductions) {
  return ranges::multi_reduce(detail::runnable_t<detail::system_of_input_t<Input>>(), input, reductions...);
}

}  // namespace ranges
IMPEL_NAMESPACE_END
