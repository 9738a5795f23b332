// stencil writes f(centre, row_pitch, plane_pitch, position) for each position of a box. `centre` points to that
// position's element in a copy of the input that has a halo around it.
#pragma once

#include "../../../../backends/cpu/kernels/stencil.hpp"
#include "../../../../backends/gpu/kernels/stencil.hpp"
#include "../algorithms/common/workspace.hpp"
#include "for_each.hpp"
#include "map.hpp"
#include "workers.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::primitives {

template <class T>
struct padded_source {
  unbounded_box<T> in;

  IMPEL_INLINE T operator()(index i) const {
    const triple p = in.padded(in.inside.size).position(i);
    return in.element(in.row(p.z - in.halo.z, p.y - in.halo.y), in.column(p.x - in.halo.x));
  }
};

template <class T, class U, class F>
struct stencil_element {
  box<const T> padded;
  triple halo;
  box<U> out;
  F f;

  IMPEL_INLINE void operator()(index i) const {
    const triple p = out.size.position(i);
    *out.at(p) = f(padded.at(p + halo), padded.row_pitch, padded.plane_pitch, p);
  }
};

/// For a halo that is too wide for shared memory.
template <class Backend, class T, class U, class F>
void stencil_in_a_copy(const Backend& backend, const unbounded_box<T>& in, const box<U>& out, const F& f) {
  const triple size = in.padded(out.size);
  T* copy = nullptr;
  const workspace space(backend, [&](arena& memory) { copy = memory.take<T>(size.volume()); });
  primitives::map(space.without_waiting(), size.volume(), padded_source<T>{in}, span<T>{copy});
  primitives::for_each_index(backend, out.size.volume(),
                             stencil_element<T, U, F>{detail::packed_box<const T>(copy, size), in.halo, out, f});
}

template <int Dimensions, class Backend, class T, class U, class F>
void stencil(const Backend& backend, const unbounded_box<T>& in, const box<U>& out, const F& f) {
  if constexpr (!Backend::is_gpu) {
    cpu::stencil(detail::host_workers(backend), in, out, f);
  } else if (!gpu::stencil_on_chip<Dimensions>(backend, in, out, f)) {
    primitives::stencil_in_a_copy(backend, in, out, f);
  }
}

}  // namespace detail::primitives
IMPEL_NAMESPACE_END
