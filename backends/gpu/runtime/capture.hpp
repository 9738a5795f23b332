// The check that keeps a call from waiting for a stream that is being captured into a graph.
#pragma once

#include <stdexcept>

#include "../../base/config.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// Throws if the stream is being captured. A capture only records work, so a call could not wait for its result.
template <class Vendor>
void refuse_under_capture(const typename Vendor::stream& stream) {
  if (!Vendor::is_capturing(stream)) return;
  throw std::logic_error(
      "impel: this call has to wait for its stream, which is being captured. Use device_nosync, and leave any result "
      "on the device with reduce_into or impel::into");
}

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
