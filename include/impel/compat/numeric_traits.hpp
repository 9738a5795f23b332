// The difference type of a number, from Thrust 1's private header numeric_traits.h.
#pragma once

#include <limits>

#include "../detail/config.hpp"

IMPEL_NAMESPACE_BEGIN

namespace detail {

template <class Number>
struct numeric_difference
    : std::conditional<std::is_integral_v<Number>,
                       std::conditional_t<(sizeof(Number) < sizeof(int)), int, std::ptrdiff_t>, Number> {};

template <class Number>
IMPEL_HOST_DEVICE typename numeric_difference<Number>::type numeric_distance(Number from, Number to) {
  using difference = typename numeric_difference<Number>::type;
  return static_cast<difference>(to) - static_cast<difference>(from);
}

}  // namespace detail

IMPEL_NAMESPACE_END
