// Guesses from a type whether its objects may point into something else, as a string_view does. Such an object must be
// made from an element in its place, and not from a copy. A needless yes only costs speed.
#pragma once

#include <string>
#include <type_traits>

#include "../../tuple.hpp"

IMPEL_NAMESPACE_BEGIN

template <class T>
struct complex;

namespace detail {

/// Whether a T may point into something else. A class may if it is aligned as a pointer is.
template <class T>
inline constexpr bool may_point_v = std::is_pointer_v<T> || std::is_reference_v<T> ||
                                    ((std::is_class_v<T> || std::is_union_v<T>) && alignof(T) >= alignof(void*));
template <>
inline constexpr bool may_point_v<void> = false;
template <class... Fields>
inline constexpr bool may_point_v<tuple<Fields...>> = (may_point_v<Fields> || ...);
template <class First, class Second>
inline constexpr bool may_point_v<pair<First, Second>> = may_point_v<First> || may_point_v<Second>;
template <class T>
inline constexpr bool may_point_v<complex<T>> = false;
template <class... Parts>
inline constexpr bool may_point_v<std::basic_string<Parts...>> = false;

/// Whether a To that is made from a From may point into it.
template <class To, class From>
inline constexpr bool may_keep_source_v = may_point_v<To> && !std::is_same_v<To, From>;

}  // namespace detail
IMPEL_NAMESPACE_END
