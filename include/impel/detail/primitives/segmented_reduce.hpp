// segmented_reduce calls sink(s, total) for each segment s, where total combines `init` and the segment's elements. A
// blocking call returns false if an offset is wrong. A queued one leaves that error to its stream's next wait.
#pragma once

#include "../../../../backends/cpu/kernels/segment_reduce.hpp"
#include "../../../../backends/gpu/kernels/segments/reduce.hpp"
#include "workers.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::primitives {

template <class Backend, class Source, class Offsets, class T, class Op, class Sink>
bool segmented_reduce(const Backend& backend, const Source& source, const Offsets& offsets, const T& init, const Op& op,
                      const Sink& sink) {
  if constexpr (is_checking_v<Backend>) backend.check_ranges(offsets.n, source, offsets.count, sink);
  if constexpr (Backend::is_gpu) {
    IMPEL_DETAIL_DEVICE_CHECK(true, accumulation<T, Source, Sink>);
    return gpu::segmented_reduce(backend, source, offsets, init, op, sink);
  } else {
    return cpu::reduce_segments(detail::host_workers(backend), source, offsets, init, op, sink);
  }
}

}  // namespace detail::primitives
IMPEL_NAMESPACE_END
