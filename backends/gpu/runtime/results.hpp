// The host's side of returning a value from a call's kernels. pinned_result.hpp has the kernels' side.
//
// A result's destination is either a sink, which leaves it on the device, or `to_caller`. A result for the caller goes
// through the call's pinned buffer. The host reads it once the kernels have ended, or polls for it while they run.
#pragma once

#include "../tuning/portable.hpp"
#include "call.hpp"
#include "pinned_result.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// The call's pinned buffer, for a value of type T.
template <class T, class Vendor>
char* pinned_buffer_for(call<Vendor>& call) {
  static_assert(sizeof(T) <= call_buffers::result_bytes, "impel: a GPU algorithm's result may have at most 4096 bytes");
  return call.pinned_buffer();
}

// ---- Values that the host reads after the kernels have ended.

/// The sink to which a kernel writes the call's result. Pass the same destination to finish_with_result.
template <class T, class Vendor, class Sink>
Sink result_sink(call<Vendor>& /*call*/, const Sink& destination) {
  return destination;
}
template <class T, class Vendor>
pinned_sink<T> result_sink(call<Vendor>& call, to_caller /*destination*/) {
  return {reinterpret_cast<slot<T>*>(gpu::pinned_buffer_for<T>(call))};
}

/// A zeroed word that kernels may set, and the host reads after the call's `finish`. It shares its memory with
/// result_sink.
template <class Vendor>
std::uint32_t& pinned_flag(call<Vendor>& call) {
  return gpu::result_sink<std::uint32_t>(call, to_caller{}).result->put(0);
}

// ---- Values that the host polls for.

/// A value for the host to read with wait_for. A call may have only one in use at a time.
template <class T, class Vendor>
pinned_result<T> make_pinned_result(call<Vendor>& call) {
  char* const words = gpu::pinned_buffer_for<T>(call) + call_buffers::result_bytes;
  const pinned_result<T> result{reinterpret_cast<std::uint64_t*>(words)};
  result.clear();
  return result;
}

template <class Vendor, class T>
T wait_for(call<Vendor>& call, const pinned_result<T>& result) {
  slot<T> received;
  if constexpr (Vendor::orders_allocations) {
    // A kernel that faults never publishes its result, so the loop also queries the stream now and then.
    for (unsigned polls = 1; call.info().host_may_poll; ++polls) {
      if (result.read(received)) return received.value;
      if (polls % tables::portable::runtime::polls_between_queries == 0 && Vendor::is_idle(call.stream())) break;
    }
  }
  call.finish();
  result.read(received);
  return received.value;
}

/// Like result_sink, for a result that is the last thing that the call's kernels write. The host polls for it, and
/// does not wait for the kernels to end. Pass the sink itself to finish_with_result.
template <class T, class Vendor, class Sink>
Sink polled_sink(call<Vendor>& /*call*/, const Sink& destination) {
  return destination;
}
template <class T, class Vendor>
pinned_result<T> polled_sink(call<Vendor>& call, to_caller /*destination*/) {
  return gpu::make_pinned_result<T>(call);
}

// ---- Ending a call.

/// Finishes the call, and returns its result if that is the caller's.
template <class T, class Vendor, class Sink>
void finish_with_result(call<Vendor>& call, const Sink& /*destination*/) {
  call.finish();
}
template <class T, class Vendor>
T finish_with_result(call<Vendor>& call, to_caller /*destination*/) {
  call.finish();
  return reinterpret_cast<slot<T>*>(call.pinned_buffer())->value;
}
template <class T, class Vendor>
T finish_with_result(call<Vendor>& call, const pinned_result<T>& result) {
  const T received = gpu::wait_for(call, result);
  call.finish_without_waiting();
  return received;
}

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
