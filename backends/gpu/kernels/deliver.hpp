// Ends a call whose result the host already knows, such as that of an empty range. A result for the caller is simply
// returned. A result that stays on the device is written by a map of one element.
#pragma once

#include "map.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class Vendor, class T>
T deliver_from_host(call<Vendor>& /*call*/, to_caller /*destination*/, const T& result) {
  return result;
}
template <class Vendor, class Sink, class T>
void deliver_from_host(call<Vendor>& call, const Sink& destination, const T& result) {
  gpu::map(call, 1, repeated<T>{result}, destination);
  call.finish();
}

IMPEL_TUNED_NAMESPACE_END
