/// \file
/// Moving an iterator, in host or device code.
#pragma once

#include "iterator/iterator_traits.hpp"

IMPEL_NAMESPACE_BEGIN

template <class Iterator, class Distance>
IMPEL_INLINE void
advance(Iterator& iterator, Distance steps) {
  if constexpr (detail::is_random_access_v<Iterator>) {
    iterator += static_cast<iterator_difference_t<Iterator>>(steps);
  } else {
    auto left = static_cast<std::ptrdiff_t>(steps);
    for (; left > 0; --left) ++iterator;
    if constexpr (detail::traverses_v<Iterator, bidirectional_traversal_tag>) {
      for (; left < 0; ++left) --iterator;
    }
  }
}

template <class Iterator>
IMPEL_INLINE Iterator
next(Iterator iterator, typename iterator_traits<Iterator>::difference_type steps = 1) {
  impel::advance(iterator, steps);
  return iterator;
}

template <class Iterator>
IMPEL_INLINE Iterator
prev(Iterator iterator, typename iterator_traits<Iterator>::difference_type steps = 1) {
  impel::advance(iterator, -steps);
  return iterator;
}

IMPEL_NAMESPACE_END
