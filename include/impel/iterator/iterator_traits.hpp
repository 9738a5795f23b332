// What an iterator's type says about it.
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

/// A user's traits for an output iterator may leave it out.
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

}  // namespace detail

template <class Iterator>
struct iterator_traversal {
  using type = detail::traversal_t<detail::iterator_category_t<Iterator>>;
};
template <class Iterator>
using iterator_traversal_t = typename iterator_traversal<Iterator>::type;

template <class Iterator>
struct iterator_system : detail::system_by_category<Iterator> {};
template <class T>
struct iterator_system<T*> {
  using type = host_system_tag;
};
// From C++20 these two report a standard category, whatever they adapt.
template <class Iterator>
struct iterator_system<std::reverse_iterator<Iterator>> : iterator_system<Iterator> {};
template <class Iterator>
struct iterator_system<std::move_iterator<Iterator>> : iterator_system<Iterator> {};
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
