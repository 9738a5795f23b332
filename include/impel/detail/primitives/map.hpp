// map calls sink(i, source(i)) for each i. Loads may run ahead of stores, but element i may be overwritten in place.
#pragma once

#include "../../../../backends/cpu/kernels/map.hpp"
#include "../../../../backends/seq/loops.hpp"
#include "backend.hpp"
#if IMPEL_DETAIL_COMPILES_KERNELS
#include "../../../../backends/gpu/kernels/map.hpp"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::primitives {

IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class Backend, class Source, class Sink>
IMPEL_HOST_DEVICE void map(const Backend& backend, index n, const Source& source, const Sink& sink) {
  if constexpr (has_own_primitives_v<Backend>) {
    backend.map(n, source, sink);
  } else if constexpr (Backend::is_gpu) {
#if IMPEL_DETAIL_COMPILES_KERNELS
    IMPEL_DETAIL_DEVICE_CHECK(true, transfer<Source, Sink>);
    gpu::call<typename Backend::vendor> call(backend);
    gpu::map(call, n, source, sink);
    call.finish();
#else
    gpu::require_gpu_compiler<typename Backend::vendor>();
#endif
  } else if constexpr (is_serial_v<Backend>) {
    seq::map(n, source, sink);
  } else {
    cpu::map(backend.workers(), n, source, sink);
  }
}

}  // namespace detail::primitives
IMPEL_NAMESPACE_END
