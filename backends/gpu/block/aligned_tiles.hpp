// How the elementwise kernels, for_each and map, divide a range among blocks.
#pragma once

#include "../runtime/call.hpp"
#include "../tuning/tuning.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// How many waves of blocks it takes to give each of `threads` threads a turn on the device.
template <class Vendor>
index waves_for(call<Vendor>& call, index threads) {
  return detail::divide_up(threads, index{tuning::map::resident_threads} * call.multiprocessors());
}

/// Divides n elements into tiles of `size`, of which the first is `offset` elements short. With the right offset the
/// other tiles start on cache lines, so that no two warps write to the same line.
struct aligned_tiles {
  index n;
  int size;
  int offset;

  index tiles() const { return detail::divide_up<index>(n + offset, size); }
  IMPEL_KERNEL_CODE index first(index tile) const { return detail::max<index>(tile * size - offset, 0); }
  IMPEL_KERNEL_CODE int count(index tile) const {
    return static_cast<int>(detail::min((tile + 1) * size - offset, n) - first(tile));
  }
};

IMPEL_TUNED_NAMESPACE_END
