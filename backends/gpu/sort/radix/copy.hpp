// Copies items between two buffers, one tile for each block.
//
// A radix sort uses it to copy the items back to the user's arrays after an odd number of passes, and to gather and
// scatter the tiles of overflow.hpp.
#pragma once

#include "digits.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN
namespace radix {

template <class Keys, class Values>
struct copy_kernel {
  static constexpr int threads = tuning::radix_copy::threads;
  static constexpr int resident_blocks = 1;
  static constexpr int items = tuning::radix_copy::items(item_bytes_v<Keys, Values>);
  static constexpr int tile = threads * items;
  template <int Width>
  using storage = no_storage;

  index n;
  key_value_view<Keys, Values> from;
  key_value_view<Keys, Values> to;
  const pass_plan* plan = nullptr;  // if not null, nothing is copied unless the plan has an odd number of passes
  // Block b copies tile from_tiles[b] to tile to_tiles[b]. A null list stands for 0, 1, 2 and so on.
  const std::uint32_t* from_tiles = nullptr;
  const std::uint32_t* to_tiles = nullptr;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, no_storage& /*shared*/) const {
    using item = typename key_value_view<Keys, Values>::item;
    if (plan != nullptr && plan->passes % 2 == 0) return;
    const index source = (from_tiles == nullptr ? group.block() : index{from_tiles[group.block()]}) * tile;
    const index target = (to_tiles == nullptr ? group.block() : index{to_tiles[group.block()]}) * tile;
    gpu::copy_tile<item, threads, items>(
        group, gpu::tile_count(n, detail::max(source, target), tile), [&](int p) { return from.load(source + p); },
        [&](int p, const item& own) { to.store(target + p, own); });
  }
};

}  // namespace radix
IMPEL_TUNED_NAMESPACE_END
