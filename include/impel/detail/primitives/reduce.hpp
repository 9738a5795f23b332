// reduce combines `init` and the elements, each converted to T, and delivers the total. If `init` is empty, n must be
// positive.
#pragma once

#include "../../../../backends/cpu/kernels/reduce.hpp"
#include "../../../../backends/seq/loops.hpp"
#include "backend.hpp"
#if IMPEL_DETAIL_COMPILES_KERNELS
#include "../../../../backends/gpu/kernels/reduce.hpp"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::primitives {

IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class Backend, class Source, class T, class Op, class Destination>
IMPEL_HOST_DEVICE delivered_t<T, Destination> reduce(const Backend& backend, index n, const Source& source,
                                                     const maybe<T>& init, const Op& op,
                                                     const Destination& destination) {
  if constexpr (redirects_v<Backend, Destination>) {
    primitives::reduce(backend.plain(), n, source, init, op, backend.result_sink);
    return *init;
  } else if constexpr (has_own_primitives_v<Backend>) {
    return backend.reduce(n, source, init, op, destination);
  } else if constexpr (Backend::is_gpu) {
#if IMPEL_DETAIL_COMPILES_KERNELS
    IMPEL_DETAIL_DEVICE_CHECK(true, accumulation<T, Source, Destination>);
    gpu::call<typename Backend::vendor> call(backend, destination);
    return gpu::reduce(call, n, source, init, op, destination);
#else
    gpu::require_gpu_compiler<typename Backend::vendor>();
#endif
  } else if constexpr (is_serial_v<Backend>) {
    return detail::deliver(destination, seq::reduce(n, source, init, op));
  } else {
    return detail::deliver(destination, cpu::reduce(backend.workers(), n, source, init, op));
  }
}

/// Returns finish(total), for at least one element and no initial value. A backend that stores its result applies
/// `finish` on the device.
template <class T, class Backend, class Source, class Op, class Finish>
IMPEL_HOST_DEVICE auto reduce_then(const Backend& backend, index n, const Source& source, const Op& op,
                                   const Finish& finish) {
  if constexpr (stores_result_v<Backend>) {
    primitives::reduce(backend, n, source, maybe<T>(), op,
                       premapped<Finish, result_sink_t<Backend>>{finish, backend.result_sink});
    return decltype(finish(std::declval<T>())){};
  } else {
    return finish(primitives::reduce(backend, n, source, maybe<T>(), op, to_caller{}));
  }
}

}  // namespace detail::primitives
IMPEL_NAMESPACE_END
