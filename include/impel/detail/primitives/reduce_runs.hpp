// For each run of adjacent equal keys, reduce_runs writes the first key and the total of the values, each converted to
// T. It delivers the number of runs. A backend may group the values in any way that is the same on every call and for
// every number of threads.
#pragma once

#include "../../../../backends/cpu/kernels/reduce_runs.hpp"
#include "../../../../backends/seq/loops.hpp"
#include "backend.hpp"
#if IMPEL_DETAIL_COMPILES_KERNELS
#include "../../../../backends/gpu/kernels/count_runs.hpp"
#include "../../../../backends/gpu/kernels/reduce_runs.hpp"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::primitives {

IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class T, class Backend, class Keys, class Values, class Equal, class Op, class KeySink, class ValueSink,
          class Destination>
IMPEL_HOST_DEVICE delivered_t<index, Destination> reduce_runs(const Backend& backend, index n, const Keys& keys,
                                                              const Values& values, const Equal& equal, const Op& op,
                                                              const KeySink& key_sink, const ValueSink& value_sink,
                                                              const Destination& destination) {
  if constexpr (redirects_v<Backend, Destination>) {
    primitives::reduce_runs<T>(backend.plain(), n, keys, values, equal, op, key_sink, value_sink, backend.result_sink);
    return 0;
  } else if constexpr (has_own_primitives_v<Backend>) {
    return backend.template reduce_runs<T>(n, keys, values, equal, op, key_sink, value_sink, destination);
  } else if constexpr (Backend::is_gpu) {
#if IMPEL_DETAIL_COMPILES_KERNELS
    IMPEL_DETAIL_DEVICE_CHECK(true, transfer<Keys, KeySink>);
    IMPEL_DETAIL_DEVICE_CHECK(true, accumulation<T, Values, ValueSink>);
    gpu::call<typename Backend::vendor> call(backend, destination);
    if constexpr (gpu::is_counting_v<T, Values, Op>) {
      return gpu::count_runs(call, n, keys, values.value, equal, key_sink, value_sink, destination);
    } else {
      return gpu::reduce_runs<T>(call, n, keys, values, equal, op, key_sink, value_sink, destination);
    }
#else
    gpu::require_gpu_compiler<typename Backend::vendor>();
#endif
  } else if constexpr (is_serial_v<Backend>) {
    return detail::deliver(destination, seq::reduce_runs<T>(n, keys, values, equal, op, key_sink, value_sink));
  } else {
    return detail::deliver(destination,
                           cpu::reduce_runs<T>(backend.workers(), n, keys, values, equal, op, key_sink, value_sink));
  }
}

}  // namespace detail::primitives
IMPEL_NAMESPACE_END
