// The streams and devices of a backend whose calls are done when they return.
#pragma once

#include "../primitives/runtime.hpp"
#include "policy_base.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

namespace adl {
/// Stands in for a GPU's vendor: one device, whose streams are always idle.
struct immediate {
  using stream = const char*;
  static constexpr bool orders_allocations = false;

  static stream default_stream() { return nullptr; }
  static std::uint64_t stream_key(stream queue) { return reinterpret_cast<std::uintptr_t>(queue); }
  static int device_count() { return 1; }
  static int current_device() { return 0; }
  static void set_device(int /*device*/) {}
  static int context(stream /*queue*/) { return 0; }

  static stream create_stream() { return new char; }
  static void destroy_stream(stream queue) noexcept { delete queue; }
  static bool is_idle(stream /*queue*/) { return true; }
  static bool is_capturing(stream /*queue*/) { return false; }
  static void follow(stream /*queue*/, stream /*leader*/) {}
  static void call_back(stream /*queue*/, void (*function)(void*), void* context) { function(context); }
  static void wait(stream /*queue*/) {}
};
}  // namespace adl

template <class Backend, class = void>
struct vendor_of : type_identity<immediate> {};
template <class Backend>
struct vendor_of<Backend, std::void_t<typename Backend::vendor>> : type_identity<typename Backend::vendor> {};

template <class Policy>
using vendor_t = typename vendor_of<backend_t<remove_cvref_t<Policy>>>::type;

}  // namespace detail
IMPEL_NAMESPACE_END
