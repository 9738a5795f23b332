// Decides whether the const reference that a user's functor returns is still valid after the call. It is
// not if it points into a temporary: the element itself, or what the element was converted to for the parameter.
#pragma once

#include <type_traits>

#include "../../detail/config.hpp"
#include "../../detail/primitives/views.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

// These accept the address of a call operator, and so choose among its overloads and deduce its template arguments.
template <class Result, class Value, class Class>
void match_by_reference(const Result& (Class::*)(const Value&) const);
template <class Result, class Value, class Class>
void match_by_reference(const Result& (Class::*)(const Value&));
template <class Result, class Class, class Parameter>
std::enable_if_t<!std::is_reference_v<Parameter>> match_by_value(const Result& (Class::*)(Parameter) const);
template <class Result, class Class, class Parameter>
std::enable_if_t<!std::is_reference_v<Parameter>> match_by_value(const Result& (Class::*)(Parameter));

template <class F, class Result, class Value>
using by_reference_t = decltype(detail::match_by_reference<Result, Value, F>(&F::operator()));
template <class F, class Result, class Value>
using by_copy_t = decltype(static_cast<const Result& (F::*)(Value) const>(&F::operator()));
template <class F, class Result>
using by_value_t = decltype(detail::match_by_value<Result>(&F::operator()));

/// Whether F returns a `const Result&` that outlives its call with an element of Source, whose value type is Value.
template <class F, class Result, class Value, class Source>
constexpr bool result_outlives_call() {
  constexpr bool is_in_memory =
      gives_stored_elements_v<Source> && std::is_same_v<std::decay_t<element_t<Source>>, Value>;
  constexpr bool owns_nothing = std::is_trivially_destructible_v<Value> && !has_cursor_v<Source>;
  if constexpr (is_device_lambda_v<F>) {
    return false;  // nvcc hides its signature from host code
  } else if constexpr (is_detected_v<by_reference_t, F, Result, Value> ||
                       std::is_same_v<F, const Result& (*)(const Value&)>) {
    // A temporary that owns nothing cannot hold a result that is larger than itself, or that has a destructor.
    return is_in_memory ||
           (owns_nothing && (sizeof(Result) > sizeof(Value) || !std::is_trivially_destructible_v<Result>));
  } else {
    constexpr bool takes_copy = is_detected_v<by_value_t, F, Result> || is_detected_v<by_copy_t, F, Result, Value>;
    return takes_copy && (is_in_memory || owns_nothing);
  }
}

/// The same question for an iterator whose reference type is Reference.
template <class F, class Reference, class Value, class Source>
inline constexpr bool gives_lasting_reference_v = false;
template <class F, class Result, class Value, class Source>
inline constexpr bool gives_lasting_reference_v<F, const Result&, Value, Source> =
    detail::result_outlives_call<F, Result, Value, Source>();

/// A mutable reference cannot point into a converted argument, since that is const.
template <class F, class Result, class Value, class Source>
inline constexpr bool gives_lasting_reference_v<F, Result&, Value, Source> =
    gives_stored_elements_v<Source> || (std::is_scalar_v<Value> && !std::is_same_v<Result, Value>);

/// A functor is wrapped to return a const reference only if that lasts.
template <class Result, class F>
inline constexpr bool returns_lasting_reference_v<device_function<const Result&, F>> = true;
template <class Result, class F, bool InKernel>
inline constexpr bool returns_lasting_reference_v<host_function<const Result&, F, InKernel>> = true;

}  // namespace detail
IMPEL_NAMESPACE_END
