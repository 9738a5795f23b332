// The type in which a reduction accumulates, and the steps that all reductions share.
//
// As on Thrust's CUDA system, that type is what op(init, element) returns. So reduce(floats, 0, plus<float>()) adds
// floats, and only its result is converted to int.
#pragma once

#include "../../../iterator/detail/lasting_reference.hpp"
#include "../../primitives/reduce.hpp"
#include "../../primitives/scan.hpp"
#include "../../views/may_point.hpp"
#include "algorithm.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The default initial value of a sum. It prefers T(0), because T() may be uninitialised or nonzero.
IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class T>
IMPEL_HOST_DEVICE T zero() {
  if constexpr (std::is_constructible_v<T, int>) {
    return T(0);
  } else {
    return T();
  }
}

template <class Op, class Init, class Element>
auto choose_accumulator() {
  if constexpr (!has_visible_result_v<Op>) {
    // Host code cannot deduce the result of a device-only lambda, so assume the usual arithmetic conversions.
    constexpr bool is_mixed = std::is_arithmetic_v<Init> && std::is_arithmetic_v<Element>;
    return std::conditional_t<is_mixed, std::common_type<Init, Element>, type_identity<Init>>{};
  } else if constexpr (is_detected_v<call_t, Op, Init&, Element&>) {
    // An expression template refers to its operands, so it cannot hold a total. It is recognised by not being both
    // default-constructible and constructible from `init`.
    using result = std::decay_t<call_t<Op, Init&, Element&>>;
    constexpr bool is_value = std::is_default_constructible_v<result> && std::is_constructible_v<result, const Init&>;
    return type_identity<std::conditional_t<is_value, result, Init>>{};
  } else {
    return type_identity<Init>{};
  }
}

template <class Op, class Init, class Element>
using accumulator_t = typename decltype(detail::choose_accumulator<Op, Init, Element>())::type;

/// Lowers the operator for totals of type T over `Source`. The serial backend passes it each element unconverted, if
/// the operator accepts that.
template <class T, class Source, class Backend, class Op>
IMPEL_INLINE auto lower_reduction_operator(const Backend& backend, const Op& op) {
  const auto lowered = detail::lower_operator<T>(backend, op);
  if constexpr (is_serial_v<Backend> && !is_standard_on_v<Op, T>) {
    if constexpr (!std::is_same_v<value_t<Source>, T> && is_detected_v<call_t, Op, T&, element_t<Source>&>) {
      return seq::takes_elements<std::decay_t<decltype(lowered)>>{lowered};
    } else {
      return lowered;
    }
  } else {
    return lowered;
  }
}

/// The types of a reduction of f(elements...), where `Elements` are what the iterators give.
template <class Op, class Init, class F, class... Elements>
struct transformed_reduction {
  /// The result type of `f`. Host code cannot deduce it for a device-only lambda, whose result is then converted to the
  /// type of the total.
  using visible_term = result_or_t<Init, F, Elements...>;
  using total = accumulator_t<Op, Init, visible_term>;
  using term = std::conditional_t<has_visible_result_v<F> && (std::is_convertible_v<visible_term, total> ||
                                                              !std::is_constructible_v<total, visible_term>),
                                  visible_term, total>;
  /// Whether the total is an integer only because the result types of `f` and the operator are unknown.
  static constexpr bool may_truncate =
      !has_visible_result_v<F> && std::is_integral_v<total> &&
      (!has_visible_result_v<Op> ||
       (!std::is_void_v<known_t<Op>> && std::is_void_v<typename standard_functor<Op>::operand>));
};

/// Returns a source whose element i is f(iterators[i]...), as a Term. A reference stays one if a Total may point into
/// it, and if it outlives the call.
template <class Total, class Term, class Backend, class F, class Iterator, class... Others>
IMPEL_INLINE auto terms_of(const Backend& backend, const F& f, const Iterator& first, const Others&... others) {
  if constexpr (sizeof...(Others) == 0 && has_visible_result_v<F> && may_keep_source_v<Total, Term>) {
    using source = lowered_t<Backend, Iterator>;
    constexpr bool lasts =
        gives_lasting_reference_v<F, call_t<F, element_t<source>>, iterator_value_t<Iterator>, source> &&
        std::is_same_v<remove_cvref_t<call_t<F, element_t<source>>>, Term>;
    return detail::applied<std::conditional_t<lasts, const Term&, Term>>(backend, f, first);
  } else {
    return detail::applied<Term>(backend, f, first, others...);
  }
}

/// Wraps a device-only lambda, and fails to compile if its floating-point result would be truncated to an integer
/// total.
template <class Total, class F>
struct integer_terms {
  mutable F f;

  template <class... Args>
  IMPEL_KERNEL_CODE Total operator()(Args&&... args) const {
    static_assert(!IMPEL_DETAIL_DEVICE_PASS || !std::is_floating_point_v<std::decay_t<call_t<F, Args...>>>,
                  "impel: this __device__ lambda returns a floating-point number, which host code cannot see, so the "
                  "total would be an integer. Give it a trailing return type, or make the initial value a float");
    return static_cast<Total>(f(static_cast<Args&&>(args)...));
  }
};

template <class T>
struct converted_to {
  template <class Total>
  IMPEL_INLINE T operator()(const Total& total) const {
    return static_cast<T>(total);
  }
};

/// Reduces `init` and the source in type Total, and delivers the result to `destination`.
IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class Total, class Backend, class Source, class Init, class Op, class Destination>
IMPEL_HOST_DEVICE auto reduce_to(const Backend& backend, index n, const Source& source, const Init& init, const Op& op,
                                 const Destination& destination) {
  return primitives::reduce(backend, n, source, maybe<Total>(static_cast<Total>(init)),
                            detail::lower_reduction_operator<Total, Source>(backend, op), destination);
}

/// Like reduce_to, but an empty range stores `init` itself, which a Total may not represent exactly.
IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class Total, class Backend, class Source, class Init, class Op, class Sink>
IMPEL_HOST_DEVICE void reduce_or_store_init(const Backend& backend, index n, const Source& source, const Init& init,
                                            const Op& op, const Sink& sink) {
  if constexpr (std::is_arithmetic_v<Total> && std::is_arithmetic_v<Init> && !std::is_same_v<Total, Init>) {
    if (n == 0) return primitives::map(backend, 1, repeated<Init>{init}, sink);
  }
  detail::reduce_to<Total>(backend, n, source, init, op, sink);
}

/// Like reduce_to, but returns the result to the caller, converted to the type of `init`.
IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class Total, class Backend, class Source, class Init, class Op>
IMPEL_HOST_DEVICE Init reduce_and_convert(const Backend& backend, index n, const Source& source, const Init& init,
                                          const Op& op) {
  if constexpr (stores_result_v<Backend> && !std::is_same_v<Total, Init>) {
    detail::reduce_or_store_init<Total>(backend, n, source, init, op,
                                        premapped<converted_to<Init>, result_sink_t<Backend>>{{}, backend.result_sink});
    return init;
  } else {
    if (n == 0 && !std::is_same_v<Total, Init>) return init;
    return static_cast<Init>(detail::reduce_to<Total>(backend, n, source, init, op, to_caller{}));
  }
}

/// An inclusive scan that starts from `init`.
IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class Total, class Backend, class Source, class Init, class Op, class Sink>
IMPEL_HOST_DEVICE void scan_from(const Backend& backend, index n, const Source& source, const Init& init, const Op& op,
                                 const Sink& sink) {
  primitives::scan(backend, n, source, maybe<Total>(static_cast<Total>(init)),
                   detail::lower_reduction_operator<Total, Source>(backend, op), inclusive{}, sink);
}

/// Reduces f(iterators[i]...) over all i.
template <class Backend, class Init, class Op, class F, class... Iterators>
IMPEL_HOST_DEVICE Init reduce_applied(const Backend& backend, index n, const Init& init, const Op& op, const F& f,
                                      const Iterators&... iterators) {
  using types = transformed_reduction<Op, Init, F, element_t<lowered_t<Backend, Iterators>>...>;
  using total = typename types::total;
  if constexpr (types::may_truncate) {
    return detail::reduce_and_convert<total>(
        backend, n, detail::applied<total>(backend, integer_terms<total, F>{f}, iterators...), init, op);
  } else {
    return detail::reduce_and_convert<total>(
        backend, n, detail::terms_of<total, typename types::term>(backend, f, iterators...), init, op);
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
