// for_each_index calls f(i) once for each i, in any order. It is the primitive for side effects.
#pragma once

#include "../../../../backends/cpu/kernels/for_each.hpp"
#include "../../../../backends/seq/loops.hpp"
#include "backend.hpp"
#if IMPEL_DETAIL_COMPILES_KERNELS
#include "../../../../backends/gpu/kernels/for_each.hpp"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::primitives {

IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class Backend, class F>
IMPEL_HOST_DEVICE void for_each_index(const Backend& backend, index n, const F& f) {
  if constexpr (has_own_primitives_v<Backend>) {
    backend.for_each_index(n, f);
  } else if constexpr (Backend::is_gpu) {
#if IMPEL_DETAIL_COMPILES_KERNELS
    gpu::call<typename Backend::vendor> call(backend);
    gpu::for_each_index(call, n, f);
    call.finish();
#else
    gpu::require_gpu_compiler<typename Backend::vendor>();
#endif
  } else if constexpr (is_serial_v<Backend>) {
    seq::for_each_index(n, f);
  } else {
    cpu::for_each_index(backend.workers(), n, f);
  }
}

}  // namespace detail::primitives
IMPEL_NAMESPACE_END
