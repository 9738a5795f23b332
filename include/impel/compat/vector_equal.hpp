// vector_equal, for libraries that compare containers and views of their own as Thrust compares its vectors.
#pragma once

#include "../host_vector.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Unlike `equal`, it takes ranges of any two systems.
template <class Left, class Right>
bool vector_equal(Left first1, Left last1, Right first2) {
  if constexpr (is_mixed_v<minimum_system_t<iterator_system_t<Left>, iterator_system_t<Right>>>) {
    return host_vector<iterator_value_t<Left>>(first1, last1) ==
           host_vector<iterator_value_t<Right>>(first2, first2 + (last1 - first1));
  } else {
    return impel::equal(first1, last1, first2);
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
