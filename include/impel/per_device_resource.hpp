/// \file
/// One instance of a memory resource for each device, for resources such as pools that hold a device's memory.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>

#include "mr/allocator.hpp"

IMPEL_NAMESPACE_BEGIN

/// The resource of the calling thread's current device. Like the global one, it is never destroyed.
template <class Resource, class Policy>
Resource*
get_per_device_resource(const detail::execution_policy_base<Policy>& policy) {
  if constexpr (detail::is_gpu_policy_v<Policy>) {
    static std::mutex mutex;
    static auto* const resources = new std::map<std::uint64_t, Resource>;
    const std::uint64_t device = Policy::tag_type::vendor_type::context(detail::backend_of(policy).stream);
    const std::lock_guard<std::mutex> lock(mutex);
    return &(*resources)[device];
  } else {
    return mr::get_global_resource<Resource>();
  }
}

/// Uses the resource of the device that was current when it was made.
template <class T, class Resource, class Policy>
class per_device_allocator : public mr::allocator<T, Resource> {
 public:
  template <class U>
  struct rebind {
    using other = per_device_allocator<U, Resource, Policy>;
  };

  per_device_allocator() : mr::allocator<T, Resource>(impel::get_per_device_resource<Resource>(Policy())) {}
  template <class U>
  IMPEL_HOST_DEVICE per_device_allocator(const per_device_allocator<U, Resource, Policy>& other)
      : mr::allocator<T, Resource>(other) {}
};

IMPEL_NAMESPACE_END
