// merge_select is the set operation that `Rule` (base/merge_path.hpp) describes, on multisets, as in the standard
// library. It delivers the length of the output. `origins` is as for merge.
#pragma once

#include "../../../../backends/cpu/kernels/merge_select.hpp"
#include "../../../../backends/seq/merge.hpp"
#include "backend.hpp"
#if IMPEL_DETAIL_COMPILES_KERNELS
#include "../../../../backends/gpu/kernels/merge_select.hpp"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::primitives {

IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class Rule, class Backend, class A, class B, class Compare, class Sink, class Origins, class Destination>
IMPEL_HOST_DEVICE delivered_t<index, Destination> merge_select(const Backend& backend, index a_count, const A& a,
                                                               index b_count, const B& b, const Compare& before,
                                                               const Sink& sink, const Origins& origins,
                                                               const Destination& destination) {
  if constexpr (redirects_v<Backend, Destination>) {
    primitives::merge_select<Rule>(backend.plain(), a_count, a, b_count, b, before, sink, origins, backend.result_sink);
    return 0;
  } else if constexpr (has_own_primitives_v<Backend>) {
    return backend.template merge_select<Rule>(a_count, a, b_count, b, before, sink, origins, destination);
  } else if constexpr (Backend::is_gpu) {
#if IMPEL_DETAIL_COMPILES_KERNELS
    IMPEL_DETAIL_DEVICE_CHECK(true, merged<A, B, Sink, Origins>);
    gpu::call<typename Backend::vendor> call(backend, destination);
    return gpu::merge_select<Rule>(call, a_count, a, b_count, b, before, sink, origins, destination);
#else
    gpu::require_gpu_compiler<typename Backend::vendor>();
#endif
  } else if constexpr (is_serial_v<Backend>) {
    return detail::deliver(destination, seq::merge_select_between<Rule>({0, 0}, {a_count, b_count}, a_count, 0, a, b,
                                                                        before, sink, origins));
  } else {
    return detail::deliver(destination,
                           cpu::merge_select<Rule>(backend.workers(), a_count, a, b_count, b, before, sink, origins));
  }
}

}  // namespace detail::primitives
IMPEL_NAMESPACE_END
