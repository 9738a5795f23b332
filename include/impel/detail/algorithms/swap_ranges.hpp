// Implements <impel/swap_ranges.hpp>.
#pragma once

#include "../tuple/swap_values.hpp"
#include "common/algorithm.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Exchanges element i of two views.
template <class Left, class Right>
struct exchange_at {
  Left left;
  Right right;

  IMPEL_INLINE void operator()(index i) const {
    if constexpr (std::is_lvalue_reference_v<element_t<Left>> && std::is_same_v<element_t<Left>, element_t<Right>>) {
      detail::swap_values(left(i), right(i));
    } else {
      // A copy of a proxy would still refer to the element that is about to be overwritten.
      value_t<Left> first = left(i);
      value_t<Right> second = right(i);
      left(i, static_cast<value_t<Right>&&>(second));
      right(i, static_cast<value_t<Left>&&>(first));
    }
  }
};

/// An exchange as a map: a source of the pairs of elements, and a sink that writes them back crosswise.
template <class Left, class Right>
struct exchanged {
  struct value_type {
    value_t<Left> left;
    value_t<Right> right;
  };

  Left left;
  Right right;

  IMPEL_INLINE value_type operator()(index i) const { return {left(i), right(i)}; }
  IMPEL_INLINE void operator()(index i, const value_type& both) const {
    left(i, both.right);
    right(i, both.left);
  }
};

/// Whether elements are exchanged by a map. A GPU then has the loads of several in flight together, and a CPU knows
/// that they are cheap.
template <class Left, class Right, class T = value_t<Left>>
inline constexpr bool exchanges_by_map_v =
    std::is_same_v<element_t<Left>, T&> && std::is_same_v<element_t<Right>, T&> && std::is_arithmetic_v<T>;

namespace device_check {

IMPEL_DETAIL_OPERATION(own_swap, swap(a, b...))

/// Checks the operations that exchange_at performs: the type's own swap if swap_values would use it, and copies
/// otherwise.
template <class Left, class Right, class T = value_t<Left>>
struct exchange : std::conditional_t<std::is_same_v<element_t<Left>, T&> && std::is_same_v<element_t<Right>, T&> &&
                                         swapping::has_own_v<T> && !std::is_trivially_copy_assignable_v<T>,
                                     operation<own_swap, T&, T&>,
                                     all<accumulation<T, Left, Right>, accumulation<value_t<Right>, Right, Left>>> {};

}  // namespace device_check

template <class Backend, class Left, class Right>
IMPEL_HOST_DEVICE void swap_views(const Backend& backend, index n, const Left& left, const Right& right) {
  IMPEL_DETAIL_DEVICE_CHECK(device_check::applies_to_v<Backend>, exchange<Left, Right>);
  if constexpr (!has_own_primitives_v<Backend> && exchanges_by_map_v<Left, Right>) {
    const exchanged<Left, Right> both{left, right};
    primitives::map(backend, n, both, both);
  } else {
    primitives::for_each_index(backend, n, exchange_at<Left, Right>{left, right});
  }
}

namespace generic {

template <class Policy, class Iterator1, class Iterator2>
IMPEL_HOST_DEVICE Iterator2 swap_ranges(execution_policy<Policy>& policy, Iterator1 first1, Iterator1 last1,
                                        Iterator2 first2) {
  const auto backend = detail::backend_for(policy);
  const index n = last1 - first1;
  detail::swap_views(backend, n, detail::lower(backend, first1), detail::lower(backend, first2));
  return first2 + n;
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_ALGORITHM(swap_ranges)
IMPEL_NAMESPACE_END
