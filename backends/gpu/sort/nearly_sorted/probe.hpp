// A look at a few rows, which tells most input that is far from sorted at the cost of one trip to memory.
#pragma once

#include "../../runtime/pinned_result.hpp"
#include "../key_value.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu::strays {

template <class Keys, class Compare>
struct probe_kernel {
  static constexpr int threads = 128;
  static constexpr int resident_blocks = 1;

  template <int Width>
  struct storage {
    std::uint32_t descents[threads / Width];
  };

  index n;
  Keys keys;
  Compare before;
  bool* looks_sorted;
  pinned_result<bool> to_host;

  /// Each thread compares one row with the next, and with one far ahead. In random order, three in four find fault.
  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    const index part = n / (threads + 1);
    const index i = group.rank() * part + static_cast<index>((detail::scrambled(group.rank()) >> 40) * part >> 24);
    value_t<Keys> own = keys(i);
    value_t<Keys> next = keys(i + 1);
    value_t<Keys> far = keys(i + part);
    const auto lanes = group.ballot(before(next, own) || before(far, own));
    if (group.lane() == 0) shared.descents[group.warp()] = Group::popcount(lanes);
    group.sync();
    if (group.rank() != 0) return;
    std::uint32_t descents = 0;
    for (const std::uint32_t of_warp : shared.descents) descents += of_warp;
    *looks_sorted = descents < threads / 4;
    to_host.publish(group, descents < threads / 4);
  }
};

}  // namespace detail::gpu::strays
IMPEL_NAMESPACE_END
