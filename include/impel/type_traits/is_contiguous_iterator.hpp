/// \file
/// Detects iterators over contiguous memory, and converts them to raw pointers.
#pragma once

#include <iterator>

#include "../detail/memory/raw_pointer_cast.hpp"
#include "../iterator/iterator_traits.hpp"

IMPEL_NAMESPACE_BEGIN

/// Specialise this, or use IMPEL_PROCLAIM_CONTIGUOUS_ITERATOR, for an iterator of your own.
template <class Iterator>
struct proclaim_contiguous_iterator : detail::std_traits::false_type {};

namespace detail {

template <class Iterator>
using wrapped_pointer_t = typename Iterator::raw_pointer;

// Before C++20 the iterators of std::vector and std::string can be known only by name.
#if defined(__cpp_lib_ranges)
template <class Iterator>
inline constexpr bool is_standard_contiguous_v = std::contiguous_iterator<Iterator>;
#else
template <class Iterator>
inline constexpr bool is_standard_contiguous_v = false;
#if defined(__GLIBCXX__)
template <class T, class Container>
inline constexpr bool is_standard_contiguous_v<__gnu_cxx::__normal_iterator<T*, Container>> = true;
#elif defined(_LIBCPP_VERSION)
template <class T>
inline constexpr bool is_standard_contiguous_v<std::__wrap_iter<T*>> = true;
#endif
#endif

}  // namespace detail

template <class Iterator>
struct is_contiguous_iterator
    : detail::std_traits::bool_constant<
          std::is_pointer_v<Iterator> || detail::is_detected_v<detail::wrapped_pointer_t, Iterator> ||
          detail::is_standard_contiguous_v<Iterator> || proclaim_contiguous_iterator<Iterator>::value> {};
template <class Iterator>
inline constexpr bool is_contiguous_iterator_v = is_contiguous_iterator<Iterator>::value;

namespace detail {

template <class Iterator>
using arrow_t = decltype(std::declval<const Iterator&>().operator->());

}  // namespace detail

/// The address that a contiguous iterator stands at, which may be the end of its range.
template <class Iterator>
IMPEL_INLINE auto
unwrap_contiguous_iterator(Iterator iterator) {
  static_assert(is_contiguous_iterator_v<Iterator>, "impel: this iterator is not contiguous");
  if constexpr (std::is_pointer_v<Iterator>) {
    return iterator;
  } else if constexpr (detail::is_detected_v<detail::arrow_t, Iterator>) {
    return impel::raw_pointer_cast(iterator.operator->());
  } else {
    return impel::raw_pointer_cast(&*iterator);
  }
}
template <class Iterator>
using unwrap_contiguous_iterator_t = decltype(impel::unwrap_contiguous_iterator(std::declval<Iterator>()));

/// The address behind a contiguous iterator; any other iterator as it is.
template <class Iterator>
IMPEL_INLINE auto
try_unwrap_contiguous_iterator(Iterator iterator) {
  if constexpr (is_contiguous_iterator_v<Iterator>) {
    return impel::unwrap_contiguous_iterator(iterator);
  } else {
    return iterator;
  }
}
template <class Iterator>
using try_unwrap_contiguous_iterator_t = decltype(impel::try_unwrap_contiguous_iterator(std::declval<Iterator>()));

IMPEL_NAMESPACE_END

#define IMPEL_PROCLAIM_CONTIGUOUS_ITERATOR(...) \
  template <>                                   \
  struct impel::proclaim_contiguous_iterator<__VA_ARGS__> : ::impel::detail::std_traits::true_type {};
