// find_first delivers the lowest i where matches(i) is true, or n. Elements after it may or may not be tested.
#pragma once

#include "../../../../backends/cpu/kernels/find.hpp"
#include "../../../../backends/seq/loops.hpp"
#include "backend.hpp"
#if IMPEL_DETAIL_COMPILES_KERNELS
#include "../../../../backends/gpu/kernels/find.hpp"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::primitives {

IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class Backend, class Matches, class Destination>
IMPEL_HOST_DEVICE delivered_t<index, Destination> find_first(const Backend& backend, index n, const Matches& matches,
                                                             const Destination& destination) {
  if constexpr (redirects_v<Backend, Destination>) {
    primitives::find_first(backend.plain(), n, matches, backend.result_sink);
    return 0;
  } else if constexpr (has_own_primitives_v<Backend>) {
    return backend.find_first(n, matches, destination);
  } else if constexpr (Backend::is_gpu) {
#if IMPEL_DETAIL_COMPILES_KERNELS
    gpu::call<typename Backend::vendor> call(backend, destination);
    return gpu::find_first(call, n, matches, destination);
#else
    gpu::require_gpu_compiler<typename Backend::vendor>();
#endif
  } else if constexpr (is_serial_v<Backend>) {
    return detail::deliver(destination, seq::find_first(n, matches));
  } else {
    return detail::deliver(destination, cpu::find_first(backend.workers(), n, matches));
  }
}

/// Returns finish(position). A backend that stores its result applies `finish` on the device.
template <class Backend, class Matches, class Finish>
IMPEL_HOST_DEVICE auto find_first_then(const Backend& backend, index n, const Matches& matches, const Finish& finish) {
  if constexpr (stores_result_v<Backend>) {
    primitives::find_first(backend, n, matches, premapped<Finish, result_sink_t<Backend>>{finish, backend.result_sink});
    return decltype(finish(n)){};
  } else {
    return finish(primitives::find_first(backend, n, matches, to_caller{}));
  }
}

}  // namespace detail::primitives
IMPEL_NAMESPACE_END
