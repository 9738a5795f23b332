// The value that reduce-by-key scans. A run is a sequence of equal keys, and its first element is its head.
#pragma once

#include "../device_traits.hpp"
#include "../tuning/tuning.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// What a range of elements carries over to the elements after it.
template <class T>
struct run_carry {
  T value;      // The reduction of the values from the range's last head on, or of all values if it has no head.
  index heads;  // The number of heads in the range.
};

template <class Op>
struct combine_carries {
  Op op;

  template <class T>
  IMPEL_KERNEL_CODE run_carry<T> operator()(run_carry<T> left, run_carry<T> right) const {
    if (right.heads > 0) return {right.value, left.heads + right.heads};
    return {op(left.value, right.value), left.heads};
  }
};

IMPEL_TUNED_NAMESPACE_END
