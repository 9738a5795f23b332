// Which device is current, and waiting for one of its streams.
#pragma once

#include <stdexcept>

#include "../base/deferred_errors.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// In place of a device's number: whichever is current.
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

/// Makes a device current while it lives.
template <class Vendor>
class device_scope {
 public:
  explicit device_scope(int device) { enter(device); }
  /// For cleaning up, which goes on even if the device is lost.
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
      if (former_ != any_device) Vendor::set_device(former_);
    } catch (const system_error&) {  // ignored: the next call reports a lost device
    }
  }

 private:
  void enter(int device) {
    if (device == any_device || !gpu::has_several_devices<Vendor>()) return;
    const int current = Vendor::current_device();
    if (current == device) return;
    Vendor::set_device(device);
    former_ = current;
  }

  int former_ = any_device;
};

/// A graph records work and runs none, so there is nothing to wait for.
template <class Vendor>
void refuse_under_capture(const typename Vendor::stream& stream) {
  if (!Vendor::is_capturing(stream)) return;
  throw std::logic_error(
      "impel: this call has to wait for its stream, which is being captured. Use device_nosync, and leave any result "
      "on the device with reduce_into or impel::into");
}

template <class Vendor>
void raise_deferred(const typename Vendor::stream& stream) {
  deferred_errors::instance().raise(detail::key_of_stream(stream));
}

template <class Vendor>
void wait(const typename Vendor::stream& stream) {
  Vendor::wait(stream);
  gpu::raise_deferred<Vendor>(stream);
}

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
