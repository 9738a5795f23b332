// Implements <impel/reduce_pairs.hpp>.
//
// The n x n matrix of pairs is divided into square tiles. for_each_index runs tasks that each reduce a few rows of one
// tile to a partial total, and `reduce` then combines the partial totals.
#pragma once

#include "../../combinations.hpp"
#include "../primitives/reduce.hpp"
#include "common/accumulator.hpp"
#include "common/workspace.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Divides the matrix of pairs into tiles and tasks. A task takes a few rows of one tile on or above the diagonal and
/// iterates over its columns, so neighbouring threads read the same column at once and each load serves several pairs.
/// The sizes are the same on every backend, because they fix the order of the operator's calls.
struct pair_tiling {
  static constexpr int rows = 4;
  index n;
  index side;   // of a tile
  index tiles;  // along one side

  explicit pair_tiling(index elements)
      : n(elements),
        side(detail::round_up(detail::divide_up(n, detail::clamp<index>((1 << 23) / n, 32, 128)), 32 * rows)),
        tiles(detail::divide_up(n, side)) {}

  IMPEL_INLINE index tile_count() const { return tiles * (tiles + 1) / 2; }
  index task_count() const { return tile_count() * (side / rows); }
};

/// Runs one task. Its partial total is empty if the task has no pairs.
template <class T, class Source, class F, class Op>
struct pair_reducer {
  static constexpr int rows = pair_tiling::rows;
  pair_tiling tiling;
  Source source;
  F f;
  Op op;
  maybe<T>* partials;

  IMPEL_INLINE void operator()(index task) const {
    const index tasks_in_tile = tiling.side / rows;
    auto rest = static_cast<std::uint64_t>(task / tasks_in_tile);
    const auto across =
        static_cast<index>(detail::take_digit(rest, 2, static_cast<std::uint64_t>(tiling.tiles + 1))) - 1;
    const index row = static_cast<index>(rest) * tiling.side + task % tasks_in_tile * rows;
    const index first = across * tiling.side;
    const index last = detail::min(first + tiling.side, tiling.n);
    ::new (static_cast<void*>(partials + task))
        maybe<T>(row < first ? above_diagonal(row, first, last) : on_diagonal(row, last));
  }

 private:
  IMPEL_INLINE maybe<T> above_diagonal(index row, index first, index last) const {
    static_assert(rows == 4);
    value_t<Source> own[] = {source(row), source(row + 1), source(row + 2), source(row + 3)};
    value_t<Source> leading = source(first);
    T totals[] = {f(own[0], leading), f(own[1], leading), f(own[2], leading), f(own[3], leading)};
    const shifted<Source> columns{source, first};
    for (int j = 1; j < static_cast<int>(last - first); ++j) {
      value_t<Source> other = columns(j);
      IMPEL_UNROLL
      for (int k = 0; k < rows; ++k) {
        T term = f(own[k], other);
        totals[k] = op(totals[k], term);
      }
    }
    return detail::tree_node<rows, T>(span<T>{totals}, 0, op);
  }

  IMPEL_INLINE maybe<T> on_diagonal(index row, index last) const {
    maybe<T> total;
    for (index i = row; i < detail::min(row + rows, last); ++i) {
      value_t<Source> own = source(i);
      for (index j = i + 1; j < last; ++j) {
        value_t<Source> other = source(j);
        total.append(op, f(own, other));
      }
    }
    return total;
  }
};

template <class Op>
struct combine_maybes {
  Op op;

  template <class T>
  IMPEL_INLINE maybe<T> operator()(maybe<T> left, const maybe<T>& right) const {
    if (right) left.append(op, *right);
    return left;
  }
};

template <class T>
struct present_as {
  template <class Total>
  IMPEL_INLINE T operator()(const maybe<Total>& total) const {
    return static_cast<T>(*total);
  }
};

namespace generic {

template <class Policy, class Input, class F, class Init, class Op = plus<Init>>
Init reduce_pairs(execution_policy<Policy>& policy, Input first, Input last, F f, Init init, Op op = {}) {
  using element = iterator_value_t<Input>;
  using T = typename transformed_reduction<Op, Init, F, element&, element&>::total;
  static_assert(is_bytewise_v<T>, "impel: reduce_pairs needs a trivially copyable result");
  const auto backend = detail::backend_for(policy);
  if (last - first < 2) return detail::trivial_result(backend, init);
  detail::expect_to_wait(backend);
  const pair_tiling tiling(last - first);
  maybe<T>* partials = nullptr;
  const workspace space(backend, [&](arena& memory) { partials = memory.take<maybe<T>>(tiling.task_count()); });

  auto source = detail::lower(backend, first);
  auto term = detail::wrap<T>(backend, f);
  auto combine = detail::lower_operator<T>(backend, op);
  primitives::for_each_index(
      space.without_waiting(), tiling.task_count(),
      pair_reducer<T, decltype(source), decltype(term), decltype(combine)>{tiling, source, term, combine, partials});
  maybe<maybe<T>> start;
  start.set(maybe<T>(static_cast<T>(init)));
  const auto finish = [&](const auto& destination) {
    return primitives::reduce(backend, tiling.task_count(), span<const maybe<T>>{partials}, start,
                              combine_maybes<decltype(combine)>{combine}, destination);
  };
  if constexpr (stores_result_v<decltype(backend)>) {
    finish(premapped<present_as<Init>, result_sink_t<decltype(backend)>>{{}, backend.result_sink});
    return init;
  } else {
    return present_as<Init>()(finish(to_caller{}));
  }
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_HOST_ALGORITHM(reduce_pairs)
IMPEL_NAMESPACE_END
