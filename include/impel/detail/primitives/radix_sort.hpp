// radix_sort is a stable sort of columns (base/columns.hpp) by encoded key (base/key_encoding.hpp). `values` may be
// `discard`. It is for host code only, since a kernel has no scratch memory.
#pragma once

#include "../../../../backends/cpu/sort/radix_sort.hpp"
#include "workers.hpp"
#if IMPEL_DETAIL_COMPILES_KERNELS
#include "../../../../backends/gpu/sort/radix_sort.hpp"
#include "../../../../backends/gpu/sort/raw_columns.hpp"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail::primitives {

template <class Backend, class Keys, class Values, class Encoder>
void radix_sort(const Backend& backend, index n, const Keys& keys, const Values& values, const Encoder& encode) {
  if constexpr (Backend::is_gpu) {
#if IMPEL_DETAIL_COMPILES_KERNELS
    gpu::call<typename Backend::vendor> call(backend);
    gpu::radix_sort(call, n, gpu::with_raw_values(keys, values), encode);
    call.finish();
#else
    gpu::require_gpu_compiler<typename Backend::vendor>();
#endif
  } else {
    cpu::radix_sort(detail::host_workers(backend), n, keys, values, encode);
  }
}

}  // namespace detail::primitives
IMPEL_NAMESPACE_END
