// Brings the rows home if an odd number of passes left them in scratch.
#pragma once

#include "../key_value.hpp"
#include "plan.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu::radix {

template <class Keys, class Values>
struct return_kernel {
  static constexpr int threads = 256;
  static constexpr int resident_blocks = 1;
  static constexpr int items = detail::clamp(static_cast<int>(64 / (row_bytes_v<Keys> + row_bytes_v<Values>)), 1, 16);
  static constexpr int tile = threads * items;
  template <int Width>
  using storage = no_storage;

  index n;
  two_sides<Keys, Values> sides;
  const plan* planned;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, no_storage& /*shared*/) const {
    using row = typename rows<Keys, Values>::row;
    if (planned->passes % 2 == 0) return;
    const index first = group.block() * tile;
    gpu::copy_tile<row, threads, items>(
        group, gpu::tile_count(n, first, tile), [&](int p) { return sides.spare.load(first + p); },
        [&](int p, const row& own) { sides.user.store(first + p, own); });
  }
};

}  // namespace detail::gpu::radix
IMPEL_NAMESPACE_END
