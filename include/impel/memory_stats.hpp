/// \file
/// The memory that impel holds on the current device, and the idle scratch that it keeps there and on the host.
#pragma once

#include "devices.hpp"

IMPEL_NAMESPACE_BEGIN

struct memory_stats_t {
  std::size_t live_bytes;          ///< in vectors, in device_malloc's blocks, and in the scratch of blocking calls
  std::size_t cached_bytes;        ///< kept for later calls, on the device and on the host
  std::size_t peak_bytes;          ///< the most that the device had live or cached at once, a GPU's pool aside
  std::size_t system_allocations;  ///< how many of the device's blocks the system has been asked for, that pool aside
  std::size_t host_cached_bytes;   ///< the part of cached_bytes that is host memory
};

namespace detail {

template <class Vendor>
auto&
current_gpu_scratch() {
  return gpu::device_state<Vendor>::of(Vendor::default_stream()).scratch();
}

}  // namespace detail

// These are templates only so that code which a backend lacks is not compiled.

template <class Vendor = detail::device_vendor>
memory_stats_t
memory_stats() {
  auto& cache = detail::backend_t<detail::device_t>{}.cache();
  const detail::memory_account& account = cache.account();
  const std::size_t idle = cache.idle_bytes();
  const std::size_t held = detail::max<std::size_t>(account.held_bytes, idle);  // another thread may be trimming
  const std::size_t on_host = detail::seq::host_cache().idle_bytes();
  memory_stats_t stats{held - idle, on_host, account.peak_bytes, account.system_allocations, on_host};
  if constexpr (detail::gpu::has_device_v<Vendor>) {
    stats.cached_bytes += detail::current_gpu_scratch<Vendor>().idle_bytes();
  }
  return stats;
}

/// Gives idle scratch back to the system.
template <class Vendor = detail::device_vendor>
void
trim_scratch() {
  detail::seq::host_cache().trim();
  if constexpr (detail::gpu::has_device_v<Vendor>) detail::current_gpu_scratch<Vendor>().cache().trim();
}

/// The most idle scratch to keep in each place: the host's cache, the device's cache and the device's pool.
/// docs/guide/streams.md has the defaults.
template <class Vendor = detail::device_vendor>
void
set_scratch_cap(std::size_t bytes) {
  detail::seq::host_cache().set_cap(bytes);
  if constexpr (detail::gpu::has_device_v<Vendor>) detail::current_gpu_scratch<Vendor>().set_cap(bytes);
}

IMPEL_NAMESPACE_END
