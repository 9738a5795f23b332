// radix_sort is a stable sort of columns (base/columns.hpp) by encoded key (base/key_encoding.hpp). `values` may be
// `discard`. It is for host code only, since a kernel has no scratch memory.
#pragma once

#include "../../../../backends/cpu/sort/byte_sort.hpp"
#include "../../../../backends/cpu/sort/radix_sort.hpp"
#include "../../../../backends/gpu/sort/radix/radix_sort.hpp"
#include "../../../../backends/gpu/sort/raw_columns.hpp"
#include "../../../../backends/seq/sort/radix/radix_sort.hpp"
#include "backend.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::primitives {

template <class Backend, class Keys, class Values, class Encoder>
void radix_sort(const Backend& backend, index n, const Keys& keys, const Values& values, const Encoder& encode) {
  if constexpr (Backend::is_gpu) {
    gpu::call<typename Backend::vendor> call(backend);
    gpu::radix_sort(call, n, gpu::with_raw_values(keys, values), encode);
    call.finish();
  } else if constexpr (is_serial_v<Backend>) {
    seq::radix_sort(backend, n, keys, values, encode);
  } else {
    if constexpr (cpu::is_byte_sort_v<Keys, Values, Encoder>) {
      cpu::byte_sort(backend.workers(), n, keys, encode);
    } else {
      cpu::radix_sort(backend.workers(), n, keys, values, encode);
    }
  }
}

}  // namespace detail::primitives
IMPEL_NAMESPACE_END
