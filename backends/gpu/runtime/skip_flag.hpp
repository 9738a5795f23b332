// A flag in device memory by which one kernel tells the next to do nothing. The second kernel also passes the flag on
// to the host. If the first did that it would delay the second, since a kernel that writes to the host is slow to end.
#pragma once

#include "pinned_result.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

struct skip_flag {
  const bool* flag = nullptr;
  pinned_result<bool> to_host;

  template <class Group>
  IMPEL_KERNEL_CODE bool is_set(const Group& group) const {
    if (flag == nullptr) return false;
    if (group.block() == 0 && group.rank() == 0) to_host.publish(group, *flag);
    return *flag;
  }
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
