// Tells backends/base/device_check.hpp which user code runs when a backend dereferences an opaque iterator.
#pragma once

#include "../../iterator/iterator_facade.hpp"
#include "functor_checks.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::device_check {

IMPEL_DETAIL_OPERATION(subscript, *(a + 0))

template <class Iterator>
struct iterator;

/// An adaptor that does not override dereference calls its base iterator's.
template <class Iterator, class = void>
struct adapted_base : all<> {};
template <class Iterator>
struct adapted_base<Iterator, std::enable_if_t<is_iterator_v<typename Iterator::base_type>>>
    : iterator<typename Iterator::base_type> {};

/// A transform_iterator inside such an adaptor calls its functor.
template <class Iterator, class = void>
struct held_functor : all<> {};
template <class Iterator>
struct held_functor<Iterator, std::void_t<decltype(std::declval<Iterator&>().functor())>>
    : functor<std::decay_t<decltype(std::declval<Iterator&>().functor())>,
              const iterator_value_t<typename Iterator::base_type>&> {};

template <class Iterator>
struct iterator
    : all<operation<subscript, Iterator&>,
          std::conditional_t<
              is_facade_v<Iterator>,
              all<operation<iterator_core_access, Iterator&>, adapted_base<Iterator>, held_functor<Iterator>>, all<>>> {
};

}  // namespace detail::device_check
IMPEL_NAMESPACE_END
