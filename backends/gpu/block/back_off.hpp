// How long a thread steps aside after losing races. With no pause, the thousands of threads that want one word keep
// spoiling each other's compare-and-swap, and a kernel of milliseconds takes minutes.
#pragma once

#include "../../base/integers.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

IMPEL_INLINE unsigned nanoseconds_aside(unsigned losses) { return losses > 2 ? 32U << detail::min(losses, 14U) : 0; }

/// For a device that cannot sleep. A turn of the loop is a round trip to the cache.
IMPEL_INLINE void spin_for(unsigned nanoseconds) {
  volatile unsigned elapsed = 0;
  while (elapsed < nanoseconds) elapsed = elapsed + 32;
}

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
