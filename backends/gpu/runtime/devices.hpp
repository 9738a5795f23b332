// Choosing the current device on a machine that has several.
#pragma once

#include "../../base/errors.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// Stands for whichever device is current, where a device's number is expected.
inline constexpr int any_device = -1;

/// A stream, and the device that it belongs to.
template <class Vendor>
struct placed_stream {
  typename Vendor::stream handle = Vendor::default_stream();
  int device = any_device;
};

template <class Vendor>
bool has_several_devices() {
  return Vendor::device_count() > 1;
}

/// Makes a device current until the end of the scope.
template <class Vendor>
class device_scope {
 public:
  explicit device_scope(int device) { enter(device); }
  /// This form is for destructors, which must go on even if the device is lost.
  device_scope(int device, std::nothrow_t /*quietly*/) noexcept {
    try {
      enter(device);
    } catch (const system_error&) {  // ignored: the next call reports it
    }
  }
  device_scope(const device_scope&) = delete;
  device_scope& operator=(const device_scope&) = delete;

  ~device_scope() {
    try {
      if (previous_ != any_device) Vendor::set_device(previous_);
    } catch (const system_error&) {  // ignored: the next call reports a lost device
    }
  }

 private:
  void enter(int device) {
    if (device == any_device || !gpu::has_several_devices<Vendor>()) return;
    const int current = Vendor::current_device();
    if (current == device) return;
    Vendor::set_device(device);
    previous_ = current;
  }

  int previous_ = any_device;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
