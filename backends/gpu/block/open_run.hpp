// What a tile of runs hands on to the tiles after it.
#pragma once

#include "../device_traits.hpp"
#include "../tuning/tuning.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// Of a stretch of elements: the fold from its last head on, and its number of heads.
template <class T>
struct open_run {
  T value;
  index heads;
};

template <class Op>
struct join_runs {
  Op op;

  template <class T>
  IMPEL_KERNEL_CODE open_run<T> operator()(open_run<T> left, open_run<T> right) const {
    if (right.heads > 0) return {right.value, left.heads + right.heads};
    return {op(left.value, right.value), left.heads};
  }
};

IMPEL_TUNED_NAMESPACE_END
