/// The memory that impel holds on the current device, or on the host if the device backend is a CPU.
#pragma once

#include "devices.hpp"

IMPEL_NAMESPACE_BEGIN

struct memory_stats_t {
  std::size_t live_bytes;          ///< in vectors, in device_malloc's blocks, and in the scratch of blocking calls
  std::size_t cached_bytes;        ///< kept for later calls, with the whole pool that queued calls draw on
  std::size_t peak_bytes;          ///< the most that was live or cached at once, that pool aside
  std::size_t system_allocations;  ///< how many blocks the system has been asked for, that pool aside
};

// These are templates only so that what a backend lacks is not compiled.

template <class Vendor = detail::device_vendor>
memory_stats_t memory_stats() {
  auto& cache = detail::backend_t<detail::device_t>{}.cache();
  const detail::memory_account& account = cache.account();
  const std::size_t idle = cache.idle_bytes();
  const std::size_t held = detail::larger<std::size_t>(account.held_bytes, idle);  // another thread may be trimming
  memory_stats_t stats{held - idle, idle, account.peak_bytes, account.system_allocations};
  if constexpr (Vendor::orders_allocations) stats.cached_bytes += Vendor::pooled_bytes();
  return stats;
}

/// Gives idle scratch back to the system.
template <class Vendor = detail::device_vendor>
void trim_scratch() {
  detail::backend_t<detail::device_t>{}.cache().trim_to(0);
  if constexpr (Vendor::orders_allocations) Vendor::trim_pool(0);
}

/// The most idle scratch to keep for blocking calls, and as much again for queued ones. Unless it is set, it is an
/// eighth of a GPU's memory, or 4 GiB on the host.
template <class Vendor = detail::device_vendor>
void set_scratch_cap(std::size_t bytes) {
  detail::backend_t<detail::device_t>{}.cache().set_cap(bytes);
  if constexpr (Vendor::orders_allocations) {
    Vendor::limit_pool(bytes);
    Vendor::trim_pool(bytes);
  }
}

IMPEL_NAMESPACE_END
