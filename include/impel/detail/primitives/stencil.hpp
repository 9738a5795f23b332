// stencil writes f(centre, row_pitch, plane_pitch, position) for each position of a box. `centre` points to that
// position's element in a copy of the input that has a halo around it.
#pragma once

#include "../../../../backends/cpu/kernels/stencil.hpp"
#include "../../../../backends/gpu/kernels/stencil.hpp"
#include "workers.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::primitives {

/// If the halo is too wide for a GPU's shared memory, it writes nothing and calls fall_back(backend).
template <int Dimensions, class Backend, class T, class U, class F, class FallBack>
void stencil(const Backend& backend, const unbounded_box<T>& in, const box<U>& out, const F& f,
             [[maybe_unused]] const FallBack& fall_back) {
  if constexpr (!Backend::is_gpu) {
    cpu::stencil(detail::host_workers(backend), in, out, f);
  } else if (!gpu::stencil_on_chip<Dimensions>(backend, in, out, f)) {
    fall_back(backend);
  }
}

}  // namespace detail::primitives
IMPEL_NAMESPACE_END
