// Copies the items back to the user's arrays if an odd number of radix passes has left them in the alternate buffer.
#pragma once

#include "digits.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN
namespace radix {

template <class Keys, class Values>
struct copy_back_kernel {
  static constexpr int threads = tuning::radix_copy::threads;
  static constexpr int resident_blocks = 1;
  static constexpr int items = tuning::radix_copy::items(item_bytes_v<Keys, Values>);
  static constexpr int tile = threads * items;
  template <int Width>
  using storage = no_storage;

  index n;
  double_buffer<Keys, Values> buffers;
  const pass_plan* plan;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, no_storage& /*shared*/) const {
    using item = typename key_value_view<Keys, Values>::item;
    if (plan->passes % 2 == 0) return;
    const index first = group.block() * tile;
    gpu::copy_tile<item, threads, items>(
        group, gpu::tile_count(n, first, tile), [&](int p) { return buffers.alternate.load(first + p); },
        [&](int p, const item& own) { buffers.user.store(first + p, own); });
  }
};

}  // namespace radix
IMPEL_TUNED_NAMESPACE_END
