// Converts a proxy reference, which may refer to device memory, to a plain reference, for code that can access that
// memory.
#pragma once

#include "../../iterator/detail/tuple_of_iterator_references.hpp"
#include "raw_pointer_cast.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class T>
using wrapped_hint_t = typename T::wrapped_reference_hint;

/// Whether T derives from `reference`.
template <class T>
struct is_wrapped_reference : std::bool_constant<is_detected_v<wrapped_hint_t, remove_cvref_t<T>>> {};

/// Whether assigning to a temporary T writes to the element that it refers to. Users specialise this for their own
/// proxies.
template <class T>
struct is_proxy_reference : std::false_type {};

template <class T>
struct is_tuple_of_iterator_references : std::false_type {};
template <class... References>
struct is_tuple_of_iterator_references<tuple_of_iterator_references<References...>> : std::true_type {};

template <class T, class Bare = remove_cvref_t<T>, bool = is_wrapped_reference<T>::value>
struct unwrapping {
  using type = T;
  static IMPEL_INLINE type apply(T&& element) { return static_cast<T&&>(element); }
};

/// What `unwrap` gives for a T: an lvalue stays a reference, and a temporary becomes a value, so that none dangles.
template <class T>
using unwrapped_t = typename unwrapping<T>::type;

template <class T>
IMPEL_INLINE unwrapped_t<T> unwrap(T&& element) {
  return unwrapping<T>::apply(static_cast<T&&>(element));
}

template <class T, class Bare>
struct unwrapping<T, Bare, true> {
  using type = pointee_t<typename Bare::pointer>&;
  static IMPEL_INLINE type apply(const Bare& element) { return *impel::raw_pointer_cast(&element); }
};

template <class T, class... References>
struct unwrapping<T, tuple_of_iterator_references<References...>, false> {
  using type = tuple_of_iterator_references<unwrapped_t<References>...>;

  static IMPEL_INLINE type apply(const tuple<References...>& references) {
    return apply(references, std::index_sequence_for<References...>{});
  }
  template <std::size_t... Positions>
  static IMPEL_INLINE type apply(const tuple<References...>& references,
                                 std::index_sequence<Positions...> /*positions*/) {
    return type(detail::unwrap(static_cast<References>(impel::get<Positions>(references)))...);
  }
};

template <class T>
struct raw_reference {
  using type = unwrapped_t<std::add_lvalue_reference_t<T>>;
};

}  // namespace detail

template <class T>
IMPEL_INLINE typename detail::raw_reference<T>::type raw_reference_cast(T& element) {
  return detail::unwrap(element);
}

template <class T>
IMPEL_INLINE typename detail::raw_reference<const T>::type raw_reference_cast(const T& element) {
  return detail::unwrap(element);
}

IMPEL_NAMESPACE_END
