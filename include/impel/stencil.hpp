/// stencil([policy,] in, out, radius, boundary, f) writes f(window) for each element of a grid, where the window reads
/// the elements of `in` up to `radius` away along each axis.
///
///     impel::stencil(in, out, 1, impel::boundary::clamp, [] IMPEL_HOST_DEVICE(impel::window<float, 2> w) {
///       return (w(-1, 0) + w(1, 0) + w(0, -1) + w(0, 1)) / 4;
///     });
///
/// The grids must have one shape and must not overlap, or it is std::invalid_argument. The input's elements are
/// trivially copyable. On a GPU, a halo too wide for shared memory costs a padded copy of the input.
#pragma once

#include "detail/algorithms/algorithm.hpp"
#include "detail/primitives/stencil.hpp"
#include "grid.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class T>
struct constant_boundary {
  T value;
};

template <class T, int N, class F>
struct on_window;

}  // namespace detail

/// What lies beyond the edges of a b c.
namespace boundary {
inline constexpr detail::edge_rule clamp = detail::edge_rule::clamp;    ///< a a | a b c | c c
inline constexpr detail::edge_rule wrap = detail::edge_rule::wrap;      ///< b c | a b c | a b
inline constexpr detail::edge_rule mirror = detail::edge_rule::mirror;  ///< b a | a b c | c b

template <class T>
detail::constant_boundary<T> constant(T value) {
  return {value};
}
}  // namespace boundary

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

namespace detail {

template <class T, int N, class F>
struct on_window {
  F f;

  IMPEL_INLINE auto operator()(const T* centre, index row_pitch, index plane_pitch, const triple& position) const {
    window<T, N> around(centre, row_pitch, plane_pitch, position);
    return f(around);
  }
};

/// Two boxes with one pitch may take turns, row by row, as the halves of an image do.
template <class T, class U>
bool share_memory(const box<T>& a, const box<U>& b) {
  const auto address = [](const auto* element) {
    return static_cast<index>(reinterpret_cast<std::uintptr_t>(element));
  };
  if (address(a.end()) <= address(b.data) || address(b.end()) <= address(a.data)) return false;
  const index pitch = a.row_pitch * index{sizeof(T)};
  if (pitch != b.row_pitch * index{sizeof(U)} || a.plane_pitch % a.row_pitch != 0 || b.plane_pitch % b.row_pitch != 0)
    return true;
  const index lead = ((address(b.data) - address(a.data)) % pitch + pitch) % pitch;
  return lead < a.size.x * index{sizeof(T)} || lead + b.size.x * index{sizeof(U)} > pitch;
}

template <int N, class T, class U>
void check_stencil(const box<T>& in, const box<U>& out, index radius) {
  const auto refuse = [](const std::string& cause) { throw std::invalid_argument("impel::stencil: " + cause); };
  if (in.size.z != out.size.z || in.size.y != out.size.y || in.size.x != out.size.x) {
    refuse("the input is " + detail::shape_text<N>(in.size) + ", but the output is " + detail::shape_text<N>(out.size));
  }
  constexpr index widest = index{1} << (N == 1 ? 30 : N == 2 ? 14 : 9);
  if (radius < 0 || radius > widest)
    refuse("the radius is " + std::to_string(radius) + ", and must be from 0 to " + std::to_string(widest));
  if (in.size.volume() > 0 && detail::share_memory(in, out)) refuse("the input and the output overlap");
}

namespace generic {

template <class Policy, class In, class U, int N, class Boundary, class F>
void stencil(execution_policy<Policy>& policy, grid<In, N> in, grid<U, N> out, index radius, Boundary beyond, F f) {
  using T = std::remove_const_t<In>;
  static_assert(is_bytewise_v<T>, "impel: a stencil's input must have trivially copyable elements");
  const auto backend = detail::backend_for(policy);
  // First, because a grid that overruns its vector may seem to overlap the other.
  if constexpr (is_checking_v<decltype(backend)>) {
    backend.check_room(detail::footprint(box_of(in)), span<In>{in.data()}, detail::footprint(box_of(out)),
                       span<U>{out.data()});
  }
  detail::check_stencil<N>(box_of(in), box_of(out), radius);
  if (out.size() == 0) return;
  detail::require_reach(backend, box_of(in));
  detail::require_reach(backend, box_of(out));

  unbounded_box<T> source{
      box_of(grid<const T, N>(in)), {N > 2 ? radius : 0, N > 1 ? radius : 0, radius}, edge_rule::constant, {}};
  gpu::zero_fill(source.outside);
  if constexpr (std::is_same_v<Boundary, edge_rule>) {
    source.rule = beyond;
  } else {
    source.outside.put(static_cast<T>(beyond.value));
  }
  const on_window<T, N, function_for<decltype(backend), U, F>> body{{f}};
  primitives::stencil<N>(backend, source, box_of(out), body);
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_HOST_ALGORITHM(stencil)

template <class T, int N, class... Args>
void stencil(grid<T, N> in, Args... args) {
  impel::stencil(device, in, args...);
}

IMPEL_NAMESPACE_END
