// scatter_reduce combines values(i), converted to T, into result(map(i)), for an operator and a type that have a
// reducer (base/reducers.hpp). `result` is both a source and a sink. The map and the values may be read more than once.
//
// If an index is an error, no slot changes. A blocking call then returns false, and a queued one leaves the error to
// its stream's next wait.
#pragma once

#include "../../../../backends/cpu/kernels/scatter/scatter_reduce.hpp"
#include "../../../../backends/gpu/kernels/scatter/scatter_reduce.hpp"
#include "map.hpp"
#include "workers.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::primitives {

template <class Op, class T, class Backend, class Map, class Values, class Result>
bool scatter_reduce(const Backend& backend, index n, const Map& map, const Values& values, index slot_count,
                    const Result& result, out_of_range_index outside) {
  if constexpr (is_checking_v<Backend>) {
    backend.check_ranges(n, map, slot_count, result);
    backend.check_ranges(n, values, slot_count, result);
  }
  if (n <= 0) return true;
  if constexpr (Backend::is_gpu) {
    IMPEL_DETAIL_DEVICE_CHECK(true, positions<Map>);
    IMPEL_DETAIL_DEVICE_CHECK(true, accumulation<T, Values, Result>);
    IMPEL_DETAIL_DEVICE_CHECK(true, conversion<T, element_t<Result>>);
    return gpu::scatter_reduce<reducer_t<Op, T>>(backend, n, map, values, slot_count, result, outside);
  } else {
    return cpu::scatter_reduce<reducer_t<Op, T>>(detail::host_workers(backend), n, map, values, slot_count, result,
                                                 outside);
  }
}

/// Does the same with `initial` as the value of every slot. It ignores indices that are out of range. `slot_count` must
/// be positive.
template <class Op, class T, class Backend, class Map, class Values>
void scatter_reduce_from(const Backend& backend, index n, const Map& map, const Values& values, T initial,
                         index slot_count, span<T> totals) {
  if constexpr (is_checking_v<Backend>) {
    backend.check_ranges(n, map, slot_count, totals);
    backend.check_ranges(n, values, slot_count, totals);
  }
  Backend filler = backend;
  if constexpr (Backend::is_gpu) {
    if (n > 0) filler.completion_mode = gpu::completion::queued;
  }
  primitives::map(filler, slot_count, repeated<T>{initial}, totals);
  primitives::scatter_reduce<Op, T>(backend, n, map, values, slot_count, totals, out_of_range_index::is_ignored);
}

}  // namespace detail::primitives
IMPEL_NAMESPACE_END
