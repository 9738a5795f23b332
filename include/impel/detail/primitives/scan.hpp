// scan calls sink(i, finish(op, prefix, item)) with the exclusive prefix of each item. If `init` is empty, the first
// item has no prefix and goes to the sink as it is. The source may be read twice. The sink may overwrite element i in
// place, if no other source(j) reads it.
#pragma once

#include "../../../../backends/cpu/kernels/scan.hpp"
#include "../../../../backends/seq/loops.hpp"
#include "backend.hpp"
#if IMPEL_DETAIL_COMPILES_KERNELS
#include "../../../../backends/gpu/kernels/scan.hpp"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::primitives {

IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class Backend, class Source, class T, class Op, class Finish, class Sink>
IMPEL_HOST_DEVICE void scan(const Backend& backend, index n, const Source& source, const maybe<T>& init, const Op& op,
                            const Finish& finish, const Sink& sink) {
  if constexpr (has_own_primitives_v<Backend>) {
    backend.scan(n, source, init, op, finish, sink);
  } else if constexpr (Backend::is_gpu) {
#if IMPEL_DETAIL_COMPILES_KERNELS
    IMPEL_DETAIL_DEVICE_CHECK(true, accumulation<T, Source, Sink>);
    gpu::call<typename Backend::vendor> call(backend);
    gpu::scan(call, n, source, init, op, finish, sink);
    call.finish();
#else
    gpu::require_gpu_compiler<typename Backend::vendor>();
#endif
  } else if constexpr (is_serial_v<Backend>) {
    seq::scan(n, source, init, op, finish, sink);
  } else {
    cpu::scan(backend.workers(), n, source, init, op, finish, sink);
  }
}

/// A scan reads each aligned run of this many elements before it writes any of them.
template <class Backend, class T>
constexpr int scan_granule() {
#if IMPEL_DETAIL_COMPILES_KERNELS
  if constexpr (Backend::is_gpu) return gpu::scan_granule_v<T>;
#endif
  return 1;
}

}  // namespace detail::primitives
IMPEL_NAMESPACE_END
