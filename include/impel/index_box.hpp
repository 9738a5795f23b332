/// \file
/// Loops and reductions over a box of two or three indices. The last index runs fastest: neighbouring threads of a GPU
/// get neighbouring values of it, and on a CPU it is the counter of a loop that the compiler can vectorise. The functor
/// gets each index as a std::int64_t.
///
/// - Defaults: the operator is plus. Without a policy a call runs on `device`; a team is a policy too.
/// - Preconditions: the operator is associative. The calls may happen in any order.
/// - Aliasing: two calls may write to the same memory only through an impel::atomic_ref.
/// - Scratch: none for a loop, and that of a reduction for transform_reduce_index.
/// - Waiting: a loop can be queued. A reduction waits for its result, unless impel::into takes it.
///
/// ```cpp
/// impel::device_vector<int> a = {1, 2, 3, 4, 5, 6}, transposed(6);
/// const impel::grid in(a.data(), 2, 3), out(transposed.data(), 3, 2);
/// impel::for_each_index({3, 2}, [=] IMPEL_HOST_DEVICE(int i, int j) { out(i, j) = in(j, i); });
/// for (int x : transposed) std::cout << x << ' ';  // Prints: 1 4 2 5 3 6
/// ```
#pragma once

#include "detail/algorithms/index_box.hpp"
#include "grid.hpp"

IMPEL_NAMESPACE_BEGIN

/// The positions from `first` up to but not including `last` on each axis. It is empty if on any axis last <= first.
template <int N>
class index_box {
  static_assert(N == 2 || N == 3, "impel: a box has two or three indices");

 public:
  /// Throws std::invalid_argument if the number of positions does not fit 64 bits.
  IMPEL_INLINE index_box(const extents<N>& first, const extents<N>& last) : first_(detail::as_triple(first, 0)) {
    const detail::triple end = detail::as_triple(last, 1);
    if (end.z <= first_.z || end.y <= first_.y || end.x <= first_.x) return;
    size_ = {length(first_.z, end.z), length(first_.y, end.y), length(first_.x, end.x)};
    detail::require_valid_shape<N>(size_, "impel: there is no box of ");
  }
  /// These boxes start at zero.
  IMPEL_INLINE index_box(const extents<N>& sizes)
      : index_box(origin(), sizes) {}  // NOLINT(google-explicit-constructor)
  template <class... Sizes, detail::require<sizeof...(Sizes) == N && (std::is_integral_v<Sizes> && ...)> = 0>
  IMPEL_INLINE index_box(Sizes... sizes) : index_box(extents<N>(sizes...)) {}

  /// The number of positions.
  IMPEL_INLINE std::int64_t size() const { return size_.volume(); }

 private:
  friend struct detail::box_access;

  static IMPEL_INLINE extents<N> origin() {
    if constexpr (N == 2) {
      return {0, 0};
    } else {
      return {0, 0, 0};
    }
  }
  /// It is negative if it overflows.
  static IMPEL_INLINE detail::index length(detail::index first, detail::index last) {
    return static_cast<detail::index>(static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first));
  }

  detail::triple first_;
  detail::triple size_{};
};

template <class... Sizes, detail::require<(std::is_integral_v<Sizes> && ...)> = 0>
IMPEL_DETAIL_GUIDE index_box(Sizes...) -> index_box<sizeof...(Sizes)>;

/// Calls f(i, j) once for each position, in any order.
template <class Policy, class Function, class = detail::policy_call<Policy, Function>>
IMPEL_HOST_DEVICE void
for_each_index(const detail::execution_policy_base<Policy>& policy, index_box<2> box, Function f) {
  detail::dispatch<detail::for_each_index_algorithm, detail::takes_indices<Function, 2>>(policy, box, f);
}

/// Calls f(i, j) once for each position, in any order.
template <class Function>
void
for_each_index(index_box<2> box, Function f) {
  impel::for_each_index(device, box, f);
}

/// Calls f(i, j, k) once for each position, in any order.
template <class Policy, class Function, class = detail::policy_call<Policy, Function>>
IMPEL_HOST_DEVICE void
for_each_index(const detail::execution_policy_base<Policy>& policy, index_box<3> box, Function f) {
  detail::dispatch<detail::for_each_index_algorithm, detail::takes_indices<Function, 3>>(policy, box, f);
}

/// Calls f(i, j, k) once for each position, in any order.
template <class Function>
void
for_each_index(index_box<3> box, Function f) {
  impel::for_each_index(device, box, f);
}

/// Reduces `init` and f(i, j) of each position, as transform_reduce would a range of them in row-major order.
template <class Policy, class Function, class T, class BinaryOp = plus<T>,
          class = detail::policy_call<Policy, Function, BinaryOp>>
IMPEL_HOST_DEVICE detail::result_t<Policy, T>
transform_reduce_index(const detail::execution_policy_base<Policy>& policy, index_box<2> box, Function f, T init,
                       BinaryOp op = {}) {
  return detail::dispatch<detail::transform_reduce_index_algorithm, detail::takes_indices<Function, 2>,
                          detail::callable<BinaryOp, 2>>(policy, box, f, init, op);
}

/// Reduces `init` and f(i, j) of each position, as transform_reduce would a range of them in row-major order.
template <class Function, class T, class BinaryOp = plus<T>>
T
transform_reduce_index(index_box<2> box, Function f, T init, BinaryOp op = {}) {
  return impel::transform_reduce_index(device, box, f, init, op);
}

/// Reduces `init` and f(i, j, k) of each position, as transform_reduce would a range of them in row-major order.
template <class Policy, class Function, class T, class BinaryOp = plus<T>,
          class = detail::policy_call<Policy, Function, BinaryOp>>
IMPEL_HOST_DEVICE detail::result_t<Policy, T>
transform_reduce_index(const detail::execution_policy_base<Policy>& policy, index_box<3> box, Function f, T init,
                       BinaryOp op = {}) {
  return detail::dispatch<detail::transform_reduce_index_algorithm, detail::takes_indices<Function, 3>,
                          detail::callable<BinaryOp, 2>>(policy, box, f, init, op);
}

/// Reduces `init` and f(i, j, k) of each position, as transform_reduce would a range of them in row-major order.
template <class Function, class T, class BinaryOp = plus<T>>
T
transform_reduce_index(index_box<3> box, Function f, T init, BinaryOp op = {}) {
  return impel::transform_reduce_index(device, box, f, init, op);
}

IMPEL_NAMESPACE_END
