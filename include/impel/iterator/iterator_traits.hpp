/// \file
/// Iterator traits: the value, reference and difference types, the traversal and the system.
#pragma once

#include <iterator>

#include "iterator_categories.hpp"

IMPEL_NAMESPACE_BEGIN

template <class Iterator>
struct iterator_traits : std::iterator_traits<Iterator> {};

template <class Iterator>
struct iterator_value {
  using type = typename iterator_traits<Iterator>::value_type;
};
template <class Iterator>
using iterator_value_t = typename iterator_value<Iterator>::type;

template <class Iterator>
struct iterator_pointer {
  using type = typename iterator_traits<Iterator>::pointer;
};
template <class Iterator>
using iterator_pointer_t = typename iterator_pointer<Iterator>::type;

template <class Iterator>
struct iterator_reference {
  using type = typename iterator_traits<Iterator>::reference;
};
template <class Iterator>
using iterator_reference_t = typename iterator_reference<Iterator>::type;

/// Defaults to std::ptrdiff_t, because a user's traits for an output iterator may omit difference_type.
template <class Iterator, class = void>
struct iterator_difference {
  using type = std::ptrdiff_t;
};
template <class Iterator>
struct iterator_difference<Iterator, std::void_t<typename iterator_traits<Iterator>::difference_type>> {
  using type = typename iterator_traits<Iterator>::difference_type;
};
template <class Iterator>
using iterator_difference_t = typename iterator_difference<Iterator>::type;

namespace detail {

template <class Iterator>
using iterator_category_t = typename iterator_traits<Iterator>::iterator_category;

template <class Iterator, class = void>
struct system_by_category {};
template <class Iterator>
struct system_by_category<Iterator, std::void_t<iterator_category_t<Iterator>>>
    : iterator_category_to_system<iterator_category_t<Iterator>> {};

namespace adl {
template <class... References>
class tuple_of_iterator_references;
}  // namespace adl

/// The system of the memory that a proxy stands for, or void for any other reference.
template <class Reference, class = void>
struct system_of_proxy : type_identity<void> {};
template <class Reference>
struct system_of_proxy<Reference, std::void_t<typename Reference::wrapped_reference_hint>>
    : system_by_category<typename Reference::pointer> {};
template <class First, class... Rest>
struct system_of_proxy<tuple_of_iterator_references<First, Rest...>>
    : std::conditional_t<std::is_void_v<typename system_of_proxy<First>::type>,
                         system_of_proxy<tuple_of_iterator_references<Rest...>>, system_of_proxy<First>> {};

template <class Iterator>
using declared_system_t = typename iterator_category_t<Iterator>::system_type;
template <class Iterator>
using facade_marker_t = typename Iterator::is_iterator_facade;
template <class Iterator>
inline constexpr bool is_facade_v = is_detected_v<facade_marker_t, Iterator>;
template <class Iterator>
using adapted_t = typename Iterator::iterator_type;
template <class Iterator>
using proxy_system_t =
    std::enable_if_t<!std::is_void_v<typename system_of_proxy<iterator_reference_t<Iterator>>::type>>;

}  // namespace detail

template <class Iterator>
struct iterator_system;

namespace detail {

/// Infers an iterator's system. Another library's adaptor has a standard category whatever it adapts, so the system is
/// taken from its base if it names one, as std::reverse_iterator does, or else from a device_reference that it returns.
template <class Iterator>
auto
infer_system() {
  if constexpr (is_detected_v<declared_system_t, Iterator> || is_facade_v<Iterator> ||
                !is_detected_v<iterator_category_t, Iterator>) {
    return system_by_category<Iterator>{};
  } else if constexpr (is_detected_v<adapted_t, Iterator>) {
    constexpr bool names_base =
        !std::is_same_v<adapted_t<Iterator>, Iterator> && is_detected_v<iterator_category_t, adapted_t<Iterator>>;
    return std::conditional_t<names_base, iterator_system<adapted_t<Iterator>>, system_by_category<Iterator>>{};
  } else if constexpr (is_detected_v<proxy_system_t, Iterator>) {
    return system_of_proxy<iterator_reference_t<Iterator>>{};
  } else {
    return system_by_category<Iterator>{};
  }
}

}  // namespace detail

template <class Iterator>
struct iterator_traversal {
  using type = detail::traversal_t<detail::iterator_category_t<Iterator>>;
};
template <class Iterator>
using iterator_traversal_t = typename iterator_traversal<Iterator>::type;

template <class Iterator>
struct iterator_system : decltype(detail::infer_system<Iterator>()) {};
template <class T>
struct iterator_system<T*> {
  using type = host_system_tag;
};
template <class Iterator>
using iterator_system_t = typename iterator_system<Iterator>::type;

namespace detail {

// Thrust 3's names, which CUB and others use.
template <class Iterator>
using it_value_t = iterator_value_t<Iterator>;
template <class Iterator>
using it_reference_t = iterator_reference_t<Iterator>;
template <class Iterator>
using it_difference_t = iterator_difference_t<Iterator>;

template <class T>
inline constexpr bool is_iterator_v = is_detected_v<iterator_category_t, T>;
template <class T>
inline constexpr bool is_iterator_v<T*> = std::is_object_v<T>;

template <class Iterator, class Traversal>
inline constexpr bool traverses_v = std::is_base_of_v<Traversal, iterator_traversal_t<Iterator>>;

template <class... Iterators>
inline constexpr bool is_random_access_v = (traverses_v<Iterators, random_access_traversal_tag> && ...);

}  // namespace detail
IMPEL_NAMESPACE_END
