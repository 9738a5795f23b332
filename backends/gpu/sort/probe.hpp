// Compares a few keys to predict whether the input is nearly sorted. It is one block and one round of loads.
#pragma once

#include "../runtime/pinned_result.hpp"
#include "key_value.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class Keys, class Compare>
struct probe_kernel {
  static constexpr int threads = 128;
  static constexpr int resident_blocks = 1;

  template <int Width>
  struct storage {
    std::uint32_t warp_descents[threads / Width];
  };

  index n;
  Keys keys;
  Compare before;
  bool* looks_sorted;
  pinned_result<bool> to_host;

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    // Each thread compares a random key from its part of the input with the next key, and with one far ahead.
    const index part = n / (threads + 1);
    const index i = group.rank() * part + static_cast<index>((detail::scrambled(group.rank()) >> 40) * part >> 24);
    value_t<Keys> own = keys(i);
    value_t<Keys> next = keys(i + 1);
    value_t<Keys> far = keys(i + part);
    const auto lanes = group.ballot(before(next, own) || before(far, own));
    if (group.lane() == 0) shared.warp_descents[group.warp()] = Group::popcount(lanes);
    group.sync();

    // Count the threads that found a descent. In a random input, two in three do.
    if (group.rank() != 0) return;
    std::uint32_t descents = 0;
    for (const std::uint32_t count : shared.warp_descents) descents += count;
    *looks_sorted = descents < threads / 4;
    to_host.publish(group, descents < threads / 4);
  }
};

IMPEL_TUNED_NAMESPACE_END
