// Implements <impel/scatter_reduce.hpp>.
//
// Sums, minima and maxima of numbers go to the `scatter_reduce` primitive. For any other operator or type, a copy of
// the values is sorted by slot, and the total of each run is combined into its slot.
#pragma once

#include <stdexcept>
#include <string>

#include "../primitives/argument_check.hpp"
#include "../primitives/find.hpp"
#include "../primitives/reduce_runs.hpp"
#include "../primitives/scatter_reduce.hpp"
#include "common/accumulator.hpp"
#include "common/sorted_copy.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

struct is_outside {
  index slot_count;
  IMPEL_INLINE bool operator()(index slot) const { return slot < 0 || slot >= slot_count; }
};

/// Maps every index that is out of range to `slot_count`, which sorts last.
struct slot_or_invalid {
  index slot_count;
  IMPEL_INLINE std::uint32_t operator()(index slot) const {
    return static_cast<std::uint32_t>(is_outside{slot_count}(slot) ? slot_count : slot);
  }
};

/// Combines the total of run k into its slot.
template <class T, class Totals, class Result, class Op>
struct combine_run {
  const index* runs;
  const std::uint32_t* run_slots;
  Totals totals;
  index slot_count;
  Result result;
  Op op;
  error_flag is_out_of_range;

  IMPEL_INLINE void operator()(index k) const {
    if (k >= *runs) return;
    if (run_slots[*runs - 1] == slot_count) {
      if (k == 0) is_out_of_range.set();
      return;
    }
    T initial = static_cast<T>(result(run_slots[k]));
    T total = totals(k);
    result(run_slots[k], op(initial, total));
  }
};

template <class T, class Backend, class Map, class Values, class Result, class Op>
void scatter_reduce_by_sorting(const Backend& backend, index n, const Map& map, const Values& values, index slot_count,
                               const Result& result, const Op& op) {
  if constexpr (is_checking_v<Backend>) {
    backend.check_ranges(n, map, slot_count, result);
    backend.check_ranges(n, values, slot_count, result);
  }
  if (n <= 0) return;
  if (slot_count > UINT32_MAX)
    throw std::length_error("impel::scatter_reduce: this operator and type allow at most 2^32 - 1 slots");
  IMPEL_DETAIL_DEVICE_CHECK(device_check::applies_to_v<Backend>, accumulation<T, Result, Result>);
  const index most_runs = detail::min(n, slot_count + 1);
  span<index> runs{};
  span<std::uint32_t> run_slots{};
  const workspace<Backend> space(backend, [&](arena& memory) {
    runs.data = memory.take<index>(1);
    run_slots.data = memory.take<std::uint32_t>(most_runs);
  });
  primitives::run_checking(backend, "scatter_reduce", argument_error::position_out_of_range, [&](error_flag flag) {
    detail::with_scratch_array<T>(backend, most_runs, [&](const auto& totals) {
      detail::with_sorted_copy(backend, n, detail::map_over(slot_or_invalid{slot_count}, map), values,
                               less<std::uint32_t>(), [&](const auto& sorted_slots, const auto& sorted_values) {
                                 primitives::reduce_runs<T>(backend, n, sorted_slots, sorted_values,
                                                            detail::wrap<bool>(backend, equal_to<std::uint32_t>()), op,
                                                            run_slots, totals, runs);
                               });
      using combine = combine_run<T, std::decay_t<decltype(totals)>, Result, Op>;
      primitives::for_each_index(backend, most_runs,
                                 combine{runs.data, run_slots.data, totals, slot_count, result, op, flag});
    });
  });
}

/// scatter_reduce over views, with totals of type T. `op` is the user's own.
template <class T, class Backend, class Map, class Values, class Result, class Op>
void scatter_reduce_views(const Backend& backend, index n, const Map& map, const Values& values, index slot_count,
                          const Result& result, const Op& op) {
  if (slot_count < 0) throw std::invalid_argument("impel::scatter_reduce: the result ends before it begins");
  auto lowered = detail::lower_operator<T>(backend, op);
  if constexpr (has_reducer_v<decltype(lowered), T>) {
    if (primitives::scatter_reduce<decltype(lowered), T>(backend, n, map, values, slot_count, result,
                                                         out_of_range_index::is_error))
      return;
    const index position =
        primitives::find_first(backend, n, detail::map_over(is_outside{slot_count}, map), to_caller{});
    throw std::invalid_argument("impel::scatter_reduce: the index at position " + std::to_string(position) +
                                " is outside the " + std::to_string(slot_count) +
                                " slots of the result, which is unchanged");
  } else {
    detail::scatter_reduce_by_sorting<T>(backend, n, map, values, slot_count, result, lowered);
  }
}

namespace generic {

template <class Policy, class Values, class Map, class Result, class Op>
void scatter_reduce(execution_policy<Policy>& policy, Values values_first, Values values_last, Map map_first,
                    Result result_first, Result result_last, Op op) {
  static_assert(!std::is_floating_point_v<iterator_value_t<Map>>,
                "impel: the indices of scatter_reduce must be integers. The values come first, and then the map");
  using total = accumulator_t<Op, iterator_value_t<Result>, iterator_value_t<Values>>;
  const auto backend = detail::backend_for(policy);
  detail::scatter_reduce_views<total>(backend, values_last - values_first, detail::lower(backend, map_first),
                                      detail::lower(backend, values_first), result_last - result_first,
                                      detail::lower(backend, result_first), op);
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_HOST_ALGORITHM(scatter_reduce)
IMPEL_NAMESPACE_END
