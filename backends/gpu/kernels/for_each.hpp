// for_each_index calls f(i) for each index. Each block takes one tile, whose indices are striped over its threads.
// Short ranges get one index for each thread, so that a slow functor still uses the whole device.
#pragma once

#include "../block/aligned_tiles.hpp"
#include "../block/arrays.hpp"
#include "../block/tile.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class F>
struct for_each_kernel {
  static constexpr int threads = tuning::map::threads;
  static constexpr int resident_blocks = 1;
  template <int Width>
  using storage = no_storage;

  aligned_tiles range;
  F f;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, no_storage& /*shared*/) const {
    const index first = range.first(group.block());
    const int count = range.count(group.block());
    int p = group.rank();
    // With two calls in each iteration, the compiler can issue the loads of both before the stores of either.
    IMPEL_NO_UNROLL
    for (; p + threads < count; p += 2 * threads) {
      f(first + p);
      f(first + p + threads);
    }
    if (p < count) f(first + p);
  }
};

template <class Vendor, class F>
void for_each_index(call<Vendor>& call, index n, const F& f) {
  using kernel = for_each_kernel<F>;
  if (n == 0) return;
  const int tile = kernel::threads * tuning::map::for_each_items(gpu::waves_for(call, n));
  const aligned_tiles range{n, tile, gpu::offset_in_cache_line(f)};
  call.launch(range.tiles(), kernel{range, f});
}

IMPEL_TUNED_NAMESPACE_END
