// merge is a stable merge of two sorted sources. The sink `origins`, which may be `discard`, gets the position that
// each output came from: i for a(i), and a_count + j for b(j).
#pragma once

#include "../../../../backends/cpu/kernels/merge.hpp"
#include "../../../../backends/seq/merge.hpp"
#include "backend.hpp"
#if IMPEL_DETAIL_COMPILES_KERNELS
#include "../../../../backends/gpu/kernels/merge.hpp"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::primitives {

IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class Backend, class A, class B, class Compare, class Sink, class Origins>
IMPEL_HOST_DEVICE void merge(const Backend& backend, index a_count, const A& a, index b_count, const B& b,
                             const Compare& before, const Sink& sink, const Origins& origins) {
  if constexpr (has_own_primitives_v<Backend>) {
    backend.merge(a_count, a, b_count, b, before, sink, origins);
  } else if constexpr (Backend::is_gpu) {
#if IMPEL_DETAIL_COMPILES_KERNELS
    IMPEL_DETAIL_DEVICE_CHECK(true, merged<A, B, Sink, Origins>);
    gpu::call<typename Backend::vendor> call(backend);
    gpu::merge(call, a_count, a, b_count, b, before, sink, origins);
    call.finish();
#else
    gpu::require_gpu_compiler<typename Backend::vendor>();
#endif
  } else if constexpr (is_serial_v<Backend>) {
    seq::merge_between({0, 0}, {a_count, b_count}, a_count, a, b, before, sink, origins);
  } else {
    cpu::merge(backend.workers(), a_count, a, b_count, b, before, sink, origins);
  }
}

}  // namespace detail::primitives
IMPEL_NAMESPACE_END
