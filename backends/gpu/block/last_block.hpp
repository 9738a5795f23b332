// Finds the last block of a grid to reach some point, so that it can combine the others' results in the same launch.
// No block waits for another. This is the pattern of CUDA's threadFenceReduction sample.
#pragma once

#include "../device_traits.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// Adds `share` to a counter, and returns whether that brought it to `count`. The last thread to arrive sets the
/// counter back to zero, and sees everything that the others wrote before they arrived.
template <class Group>
IMPEL_KERNEL_CODE bool is_last_arrival(const Group& group, std::uint64_t* arrivals, index count, index share = 1) {
  group.fence();
  if (group.add(arrivals, static_cast<std::uint64_t>(share)) != static_cast<std::uint64_t>(count - share)) return false;
  group.store(arrivals, std::uint64_t{0});
  group.fence();
  return true;
}

/// Whether this block is the last of `blocks` to get here. `broadcast` is in shared memory.
template <class Group>
IMPEL_KERNEL_CODE bool is_last_block(const Group& group, std::uint64_t* arrivals, index blocks, bool& broadcast) {
  group.sync();
  if (blocks == 1) return true;
  if (group.rank() == 0) broadcast = gpu::is_last_arrival(group, arrivals, blocks);
  group.sync();
  return broadcast;
}

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
