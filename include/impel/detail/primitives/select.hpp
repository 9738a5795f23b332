// select is a stable partition. It tests keep(i, item) once for each element, packs the kept elements into one sink and
// the rest into the other, which may be `discard`, and delivers the number kept. In place, `keep` may read elements i
// and i - 1 and no others, and only one sink may alias the source.
#pragma once

#include "../../../../backends/cpu/kernels/select.hpp"
#include "../../../../backends/seq/loops.hpp"
#include "backend.hpp"
#if IMPEL_DETAIL_COMPILES_KERNELS
#include "../../../../backends/gpu/kernels/select.hpp"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::primitives {

IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <aliasing Aliasing, class Backend, class Source, class Keep, class Kept, class Rejected, class Destination>
IMPEL_HOST_DEVICE delivered_t<index, Destination> select(const Backend& backend, index n, const Source& source,
                                                         const Keep& keep, const Kept& kept, const Rejected& rejected,
                                                         const Destination& destination) {
  if constexpr (redirects_v<Backend, Destination>) {
    primitives::select<Aliasing>(backend.plain(), n, source, keep, kept, rejected, backend.result_sink);
    return 0;
  } else if constexpr (has_own_primitives_v<Backend>) {
    return backend.template select<Aliasing>(n, source, keep, kept, rejected, destination);
  } else if constexpr (Backend::is_gpu) {
#if IMPEL_DETAIL_COMPILES_KERNELS
    IMPEL_DETAIL_DEVICE_CHECK(true, transfer<Source, Kept, Rejected>);
    gpu::call<typename Backend::vendor> call(backend, destination);
    return gpu::select<Aliasing>(call, n, source, keep, kept, rejected, destination);
#else
    gpu::require_gpu_compiler<typename Backend::vendor>();
#endif
  } else if constexpr (is_serial_v<Backend>) {
    return detail::deliver(destination, seq::select(n, source, keep, kept, rejected));
  } else {
    return detail::deliver(destination, cpu::select<Aliasing>(backend.workers(), n, source, keep, kept, rejected));
  }
}

}  // namespace detail::primitives
IMPEL_NAMESPACE_END
