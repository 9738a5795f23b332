// Implements <impel/adjacent_difference.hpp>.
//
// Out of place, each output is computed independently. In place, that would overwrite an element before its successor
// reads it, so the work is done by a scan whose prefix at i is element i - 1.
#pragma once

#include "../primitives/scan.hpp"
#include "common/algorithm.hpp"
#include "common/aliasing.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Writes output i of the out-of-place form.
template <bool InKernel, class Op, class Source, class Sink>
struct store_difference {
  Op op;
  Source source;
  Sink sink;

  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  IMPEL_INLINE void operator()(index i) const {
    auto&& previous = source(i > 0 ? i - 1 : 0);
    auto&& current = source(i);
    IMPEL_DETAIL_DEVICE_CHECK(InKernel, store<Sink, decltype(current)>);
    IMPEL_DETAIL_DEVICE_CHECK(InKernel, store<Sink, decltype(op(current, previous))>);
    i == 0 ? sink(0, current) : sink(i, op(current, previous));
  }

  static constexpr bool has_runs = true;

  /// The loop of a CPU, which vectorises only without the test for element 0.
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  IMPEL_INLINE void read_run(index first, index last, discard /*results*/) const {
    if (first == 0 && last > 0) (*this)(first++);
    for (index i = first; i < last; ++i) {
      auto&& previous = source(i - 1);
      auto&& current = source(i);
      sink(i, op(current, previous));
    }
  }
};

/// An output, as the functor of with_previous. That source lets a GPU load numbers as vectors.
template <class T, class Op>
struct difference_or_first {
  Op op;

  template <class Previous, class Current>
  IMPEL_INLINE T operator()(bool is_first, Previous& previous, Current& current) const {
    return is_first ? T(current) : op(current, previous);
  }
};

/// Computes the scan's output from an element and its predecessor.
template <class Op>
struct difference_from_prefix {
  Op op;

  template <class T>
  IMPEL_INLINE T operator()(const known::keep_right& /*scan_op*/, T& previous, T& current) const {
    return op(current, previous);
  }
};

template <class Backend, class Source, class Sink, class Op>
IMPEL_HOST_DEVICE void take_differences(const Backend& backend, index n, const Source& source, const Sink& sink,
                                        const Op& op) {
  using T = value_t<Source>;
  if constexpr (alias<Source, Sink>::possible) {
    if (alias<Source, Sink>::test(source, sink)) {
      return primitives::scan(backend, n, source, maybe<T>(), known::keep_right{},
                              difference_from_prefix<function_for<Backend, T, Op>>{{op}}, sink);
    }
  }
  if constexpr (Backend::is_gpu && !has_own_primitives_v<Backend> && std::is_arithmetic_v<T> &&
                std::is_same_v<Sink, span<T>>) {
    using function = difference_or_first<T, function_for<Backend, T, Op>>;
    primitives::map(backend, n, with_previous<function, Source>{source, {{op}}, true}, sink);
  } else {
    primitives::for_each_index(
        backend, n,
        store_difference<device_check::applies_to_v<Backend>, function_for<Backend, deduced, Op>, Source, Sink>{
            {op}, source, sink});
  }
}

namespace generic {

template <class Policy, class Input, class Output, class Op = minus<iterator_value_t<Input>>>
IMPEL_HOST_DEVICE Output adjacent_difference(execution_policy<Policy>& policy, Input first, Input last, Output result,
                                             Op op = {}) {
  const auto backend = detail::backend_for(policy);
  const index n = last - first;
  detail::take_differences(backend, n, detail::lower(backend, first), detail::lower(backend, result), op);
  return result + n;
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_ALGORITHM(adjacent_difference)
IMPEL_NAMESPACE_END
