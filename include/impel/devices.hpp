/// \file
/// Several GPUs in one process. A call on an impel::stream runs on that stream's device, and any other call on the
/// host thread's current device. A vector stays on the device that was current when it first took memory.
/// A CPU backend has one device.
#pragma once

#include <stdexcept>
#include <string>

#include "detail/dispatch/immediate.hpp"
#include "execution_policy.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

using device_vendor = vendor_t<device_t>;

template <class Vendor>
int
existing_device(int number) {
  const int count = Vendor::device_count();
  if (number >= 0 && number < count) return number;
  throw std::out_of_range("impel: there is no device " + std::to_string(number) + ". This process sees " +
                          std::to_string(count) + ", numbered from 0");
}

}  // namespace detail

inline int
device_count() {
  return detail::device_vendor::device_count();
}
inline int
current_device() {
  return detail::device_vendor::current_device();
}
inline void
set_current_device(int number) {
  detail::device_vendor::set_device(detail::existing_device<detail::device_vendor>(number));
}

/// Makes a device current until the end of its scope.
class device_scope : detail::gpu::device_scope<detail::device_vendor> {
 public:
  explicit device_scope(int number)
      : detail::gpu::device_scope<detail::device_vendor>(detail::existing_device<detail::device_vendor>(number)) {}
};

IMPEL_NAMESPACE_END
