/// \file
/// A function of each element of a grid and of its neighbours, which it reads through a window.
///
/// - Defaults: without a policy, the call runs on `device`.
/// - Preconditions: the grids have one shape, or it is std::invalid_argument. The input's elements are trivially
///   copyable, and the functor reads no further than `radius`.
/// - Aliasing: grids that overlap are std::invalid_argument.
/// - Scratch: a padded tile for each thread of a CPU. On a GPU, a halo too wide for shared memory costs a padded copy
///   of the input.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// impel::device_vector<int> in = {1, 2, 3, 4, 5, 6}, out(6);
/// impel::stencil(impel::grid(in.data(), 2, 3), impel::grid(out.data(), 2, 3), 1, impel::boundary::clamp,
///                [] IMPEL_HOST_DEVICE(impel::window<int, 2> w) { return w(0, 1) - w(0, -1); });
/// for (int x : out) std::cout << x << ' ';  // Prints: 1 2 1 1 2 1
/// ```
#pragma once

#include "detail/algorithms/stencil.hpp"
#include "grid.hpp"

IMPEL_NAMESPACE_BEGIN

/// The boundary conditions. Each comment shows what is read beyond the edges of the row a b c.
namespace boundary {
inline constexpr detail::edge_rule clamp = detail::edge_rule::clamp;    ///< a a | a b c | c c
inline constexpr detail::edge_rule wrap = detail::edge_rule::wrap;      ///< b c | a b c | a b
inline constexpr detail::edge_rule mirror = detail::edge_rule::mirror;  ///< b a | a b c | c b

template <class T>
detail::constant_boundary<T>
constant(T value) {
  return {value};
}
}  // namespace boundary

/// The elements around one position of a grid.
template <class T, int N>
class window {
 public:
  /// The neighbour at (dx), (dy, dx) or (dz, dy, dx). No offset may exceed the radius.
  template <class... Offsets>
  IMPEL_INLINE const T& operator()(Offsets... offsets) const {
    const detail::triple offset = detail::as_triple(extents<N>(offsets...), 0);
    return centre_[offset.z * plane_pitch_ + offset.y * row_pitch_ + offset.x];
  }

  /// Where in the grid the centre is.
  IMPEL_INLINE std::int64_t position(int axis) const { return detail::along<N>(position_, axis); }

 private:
  template <class, int, class>
  friend struct detail::on_window;

  IMPEL_INLINE window(const T* centre, detail::index row_pitch, detail::index plane_pitch,
                      const detail::triple& position)
      : centre_(centre), row_pitch_(row_pitch), plane_pitch_(plane_pitch), position_(position) {}

  const T* centre_;
  detail::index row_pitch_;
  detail::index plane_pitch_;
  detail::triple position_;
};

/// Writes f(window) for each element, where the window reaches `radius` elements along each axis.
template <class Policy, class In, class Out, int N, class Boundary, class Function>
void
stencil(const detail::execution_policy_base<Policy>& policy, grid<In, N> in, grid<Out, N> out, std::int64_t radius,
        Boundary beyond, Function f) {
  detail::dispatch_from_host<detail::stencil_algorithm, detail::callable<Function, 1>>(policy, in, out, radius, beyond,
                                                                                       f);
}

/// Writes f(window) for each element, where the window reaches `radius` elements along each axis. It runs on `device`.
template <class In, class Out, int N, class Boundary, class Function>
void
stencil(grid<In, N> in, grid<Out, N> out, std::int64_t radius, Boundary beyond, Function f) {
  impel::stencil(device, in, out, radius, beyond, f);
}

IMPEL_NAMESPACE_END
