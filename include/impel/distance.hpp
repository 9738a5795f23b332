/// \file
/// The length of a range, in host or device code.
#pragma once

#include "iterator/iterator_traits.hpp"

IMPEL_NAMESPACE_BEGIN

template <class Iterator>
IMPEL_INLINE typename iterator_traits<Iterator>::difference_type
distance(Iterator first, Iterator last) {
  if constexpr (detail::is_random_access_v<Iterator>) {
    return last - first;
  } else {
    iterator_difference_t<Iterator> count = 0;
    for (; first != last; ++first) ++count;
    return count;
  }
}

IMPEL_NAMESPACE_END
