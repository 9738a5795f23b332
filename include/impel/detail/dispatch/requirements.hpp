// What an algorithm needs of its arguments, checked at its entry so that a common mistake gets one short error.
//
// A requirement refuses only what is certainly wrong. What it cannot judge, such as a generic lambda, is left for the
// compiler to report where it is used. No requirement refers to another: clang discards a class whose assertion has
// failed, and more errors would follow.
#pragma once

#include <type_traits>

#include "../../functional.hpp"
#include "../../iterator/iterator_traits.hpp"
#include "../memory/raw_reference_cast.hpp"
#include "../primitives/views.hpp"
#include "../views/sequential_ranges.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

// ---- Iterators.

template <class T>
using subscript_t = decltype(std::declval<T&>()[0]);

template <class T>
inline constexpr bool may_be_iterator_v = is_iterator_v<T> || is_detected_v<subscript_t, T>;

template <class Iterator>
struct input {
  static constexpr bool holds = may_be_iterator_v<Iterator>;
  static_assert(holds, "impel: an input must be an iterator. Check the order of the arguments");
};

/// What an iterator refers to, with the proxies of device memory removed.
template <class Iterator>
using referent_t = unwrapped_t<decltype(*std::declval<Iterator&>())>;

/// Converts to any type. It is for unevaluated expressions only.
struct any_value {
  template <class T>
  IMPEL_HOST_DEVICE operator T() const;  // NOLINT(google-explicit-constructor)
};

/// A const object of a class can still be written if it is a proxy, with a const assignment of its own.
template <class Reference>
inline constexpr bool is_read_only_v = std::is_scalar_v<Reference>;
template <class T>
inline constexpr bool is_read_only_v<const T&> =
    !std::disjunction_v<std::is_assignable<const T&, const T&>, std::is_assignable<const T&, any_value>>;

template <class Iterator, class = void>
inline constexpr bool is_const_range_v = false;
template <class Iterator>
inline constexpr bool is_const_range_v<Iterator, std::void_t<referent_t<Iterator>>> =
    is_read_only_v<referent_t<Iterator>>;

/// A range that the algorithm writes, and may read too.
template <class Iterator>
struct output {
  static constexpr bool holds = may_be_iterator_v<Iterator> && !is_const_range_v<Iterator>;
  static_assert(may_be_iterator_v<Iterator>, "impel: an output must be an iterator. Check the order of the arguments");
  static_assert(!is_const_range_v<Iterator>, "impel: this call writes to a range that is const");
};

// ---- Elements.

/// Whether the default comparator works. A user's specialisation of `less` needs no operator.
template <class T>
inline constexpr bool has_order_v = std::disjunction_v<std::is_invocable<less<>, T&, T&>,
                                                       std::bool_constant<!is_detected_v<library_functor_t, less<T>>>>;

template <class Iterator, bool = is_iterator_v<Iterator>>
struct less_than_comparable {
  static constexpr bool holds = has_order_v<iterator_value_t<Iterator>>;
  static_assert(holds, "impel: the elements have no operator<. Define one, or pass a comparator");
};
template <class Iterator>
struct less_than_comparable<Iterator, false> {
  static constexpr bool holds = true;  // `input` or `output` reports that it is no iterator
};

/// For an overload that takes an initial value and no operator.
template <class T, class Iterator, bool = std::is_empty_v<T> && is_iterator_v<Iterator>>
struct initial_value {
  static constexpr bool holds = true;
};
template <class T, class Iterator>
struct initial_value<T, Iterator, true> {
  static constexpr bool holds = !is_detected_v<call_t, T, iterator_value_t<Iterator>&, iterator_value_t<Iterator>&>;
  static_assert(holds,
                "impel: this call has an operator where the initial value belongs. Pass the initial value first");
};

// ---- Functors.

template <class... Parameters>
struct parameter_list {};

template <class Result, class... Parameters>
parameter_list<Parameters...> parameters_of(Result (*)(Parameters...));
template <class Result, class Class, class... Parameters>
parameter_list<Parameters...> parameters_of(Result (Class::*)(Parameters...));
template <class Result, class Class, class... Parameters>
parameter_list<Parameters...> parameters_of(Result (Class::*)(Parameters...) const);

template <class F>
auto call_parameters(int /*preferred*/) -> decltype(detail::parameters_of(&F::operator()));
template <class F>
auto call_parameters(long /*otherwise*/)
    -> std::enable_if_t<std::is_pointer_v<F>, decltype(detail::parameters_of(std::declval<F>()))>;

/// The parameters of a function, or of a call operator that is neither a template nor overloaded.
template <class F>
using parameters_t = decltype(detail::call_parameters<F>(0));

/// Whether F can be called with its first N parameters, as it can if the others have default arguments.
template <class F, int N, class First = void, class Second = void, class... Rest>
constexpr bool takes_first() {
  if constexpr (N == 0) {
    return is_detected_v<call_t, F>;
  } else if constexpr (N == 1) {
    return is_detected_v<call_t, F, First>;
  } else {
    return is_detected_v<call_t, F, First, Second>;
  }
}

template <class F, int N, class... Parameters>
constexpr bool has_arity(parameter_list<Parameters...> /*parameters*/) {
  if constexpr (sizeof...(Parameters) > N) {
    return detail::takes_first<F, N, Parameters...>();
  } else {
    return sizeof...(Parameters) == N;
  }
}

template <class F, int N>
constexpr bool may_take() {
  // To the host compiler, nvcc's device lambda is a placeholder with no call operator of its own.
  if constexpr (!is_device_lambda_v<F> && is_detected_v<parameters_t, F>) {
    return detail::has_arity<F, N>(parameters_t<F>{});
  } else {
    return true;
  }
}

/// A functor that the algorithm calls with N arguments.
template <class F, int N>
struct callable {
  static constexpr bool is_functor = !std::is_arithmetic_v<F> && !(std::is_pointer_v<F> && is_iterator_v<F>);
  static constexpr bool takes_arguments = detail::may_take<F, N>();
  static constexpr bool holds = is_functor && takes_arguments;
  static_assert(is_functor, "impel: an argument that must be a functor is not one. Check the order of the arguments");
  static_assert(takes_arguments || N != 0, "impel: this call needs a functor that takes no arguments");
  static_assert(takes_arguments || N != 1, "impel: this call needs a functor that takes one argument");
  static_assert(takes_arguments || N != 2, "impel: this call needs a functor that takes two arguments");
};

/// Whether an argument of type T is one of the call's iterators. A value may be a pointer too, but is then not listed.
template <class T, class... Requirements>
inline constexpr bool is_listed_iterator_v =
    is_iterator_v<T> && ((std::is_same_v<Requirements, input<T>> || std::is_same_v<Requirements, output<T>>) || ...);

template <class T, class... Requirements>
using range_or_not_t = std::conditional_t<is_listed_iterator_v<T, Requirements...>, T, not_a_range>;

}  // namespace detail
IMPEL_NAMESPACE_END
