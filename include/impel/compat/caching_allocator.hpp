// The allocator that Thrust's private header caching_allocator.h offers for `par(allocator)`.
#pragma once

#include "../mr/allocator.hpp"
#include "../mr/pool.hpp"
#include "../mr/system_resources.hpp"

IMPEL_NAMESPACE_BEGIN

namespace detail {

/// Each host thread keeps its own pool of device memory.
inline mr::allocator<char, mr::disjoint_unsynchronized_pool_resource<device_memory_resource, mr::new_delete_resource>>
single_device_tls_caching_allocator() {
  return {&mr::tls_disjoint_pool(mr::get_global_resource<device_memory_resource>(),
                                 mr::get_global_resource<mr::new_delete_resource>())};
}

}  // namespace detail

IMPEL_NAMESPACE_END
