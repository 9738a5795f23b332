// Implements <impel/ranges/bin_terminals.hpp>.
//
// If no stage needs a carry, the stages become the source of the ordinary primitive, and a dropped element names no
// bin. Otherwise a histogram is a stage of the fused pass, and so is a scatter_reduce that atomics can do exactly. Any
// other scatter_reduce reads its input twice or sorts it, so that is stored first.
#pragma once

#include "../../atomic_ref.hpp"
#include "../algorithms/histogram.hpp"
#include "../algorithms/scatter_reduce.hpp"
#include "copy.hpp"
#include "elementwise.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

struct same_bin {
  IMPEL_INLINE index operator()(index bin) const { return bin; }
};

/// Gives the index in a tuple of an index and a value. It reports one that names no slot, and gives -1 for that and for
/// a gap.
struct checked_slot {
  using result = index;
  index slot_count;
  error_flag is_outside;

  template <class Pair>
  IMPEL_INLINE index operator()(const Pair& item) const {
    return choose(true, item);
  }
  static IMPEL_INLINE index gap() { return -1; }

  template <class Pair>
  static constexpr bool chooses = true;
  template <class Pair>
  IMPEL_INLINE index choose(bool is_kept, const Pair& item) const {
    const auto slot = static_cast<index>(impel::get<0>(item));
    const bool is_inside = static_cast<std::uint64_t>(slot) < static_cast<std::uint64_t>(slot_count);
    if (int{is_kept} > int{is_inside}) is_outside.set();
    return slot | (index{is_kept} * index{is_inside} - 1);
  }
};

template <std::size_t Position, class T>
struct field_as {
  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  template <class Pair>
  IMPEL_INLINE T operator()(const Pair& item) const {
    return static_cast<T>(impel::get<Position>(item));
  }
};

/// Gives the value in such a tuple, and any number for a gap, whose value is ignored.
template <class T>
struct slot_value : field_as<1, T> {
  using result = T;
  static IMPEL_INLINE T gap() { return {}; }

  template <class Pair>
  static constexpr bool chooses = std::is_same_v<field_t<1, Pair>, T>;
  template <class Pair>
  IMPEL_INLINE T choose(bool /*is_kept*/, const Pair& item) const {
    return impel::get<1>(item);
  }
};

template <class T, class Op>
struct combine_atomically {
  checked_slot slot_of;
  T* totals;

  template <class Pair>
  IMPEL_INLINE void operator()(const Pair& item) const {
    const index slot = slot_of(item);
    if (slot < 0) return;
    const atomic_ref<T> target(totals[slot]);
    const auto value = static_cast<T>(impel::get<1>(item));
    if constexpr (std::is_same_v<Op, known::plus>) {
      target.fetch_add(value, memory_order_relaxed);
    } else if constexpr (std::is_same_v<Op, known::minimum>) {
      target.fetch_min(value, memory_order_relaxed);
    } else {
      target.fetch_max(value, memory_order_relaxed);
    }
  }
};

/// The slots of the stored elements, and -1 after the last of them.
template <class Stored>
struct stored_slots {
  Stored stored;
  const index* count;
  checked_slot slot_of;

  IMPEL_INLINE index operator()(index i) const { return i < *count ? slot_of(stored(i)) : -1; }
};

/// The values of the stored elements, and zero after the last of them.
template <class T, class Stored>
struct stored_values {
  Stored stored;
  const index* count;

  IMPEL_INLINE T operator()(index i) const { return i < *count ? field_as<1, T>{}(stored(i)) : T{}; }
};

namespace generic {

template <class Policy, class View, class Counts, class Bins>
void pipeline_histogram(execution_policy<Policy>& policy, const View& view, Counts first, index bins,
                        const Bins& given) {
  const auto backend = detail::backend_for_view<View>(policy, outcome::known_beforehand);
  if (bins == 0) return;
  const auto counts = detail::lower(backend, first);
  auto bin_of = detail::lower_bins<typename View::value_type>(backend, given, bins);
  detail::with_context(backend, "ranges::histogram", [&](const auto& call) {
    const auto planned = detail::plan_of(call, view).then(transform_stage<index, decltype(bin_of)>{bin_of});
    // A CPU's fused pass drops elements with no branch.
    if constexpr (is_elementwise_v<decltype(planned.pass)> &&
                  (decltype(call.backend)::is_gpu || decltype(planned)::is_dense)) {
      const auto source = detail::as_source(planned.pass, or_filler<index>{-1});
      primitives::histogram(backend, planned.pass.n, source, same_bin{}, bins, counts);
    } else {
      span<std::uint64_t> counters{};
      const workspace space(backend, [&](arena& memory) { counters.data = memory.take<std::uint64_t>(bins); });
      primitives::map(space.without_waiting(), bins, repeated<std::uint64_t>{0}, counters);
      primitives::run_pass(backend, planned.pass.then(histogram_stage{counters.data, bins}));
      primitives::map(backend, bins, counters, counts);
    }
  });
}

template <class Policy, class View, class Result, class Op>
void pipeline_scatter_reduce(execution_policy<Policy>& policy, const View& view, Result first, index slot_count,
                             const Op& op) {
  using element = typename View::value_type;
  using T = accumulator_t<Op, iterator_value_t<Result>, remove_cvref_t<field_t<1, element>>>;
  using backend_type = decltype(detail::backend_for(policy));
  using lowered = decltype(detail::lower_operator<T>(std::declval<backend_type>(), op));
  constexpr bool is_atomic = known::is_order_free_v<lowered, T> && (sizeof(T) == 4 || sizeof(T) == 8) &&
                             std::is_same_v<lowered_t<backend_type, Result>, span<T>>;
  constexpr bool needs_size = !has_reducer_v<lowered, T> || (is_unbounded_v<View> && !is_atomic);

  const auto backend =
      detail::backend_for_view<View>(policy, needs_size ? outcome::needed_on_host : outcome::known_beforehand);
  const auto result = detail::lower(backend, first);
  detail::with_context(backend, "ranges::scatter_reduce", [&](const auto& call) {
    const auto planned = detail::plan_for<tuple<field_t<0, element>, T>>(call, view);
    const auto& pass = planned.pass;
    const checked_slot slot_of{slot_count, call.flag(argument_error::position_out_of_range)};
    if constexpr (has_reducer_v<lowered, T> && is_repeatable_v<decltype(planned.pass)>) {
      const auto map = detail::as_source(pass, slot_of);
      const auto values = detail::as_source(pass, slot_value<T>{});
      primitives::scatter_reduce<lowered, T>(backend, pass.n, detail::one_at_a_time(map), detail::one_at_a_time(values),
                                             slot_count, result, out_of_range_index::is_ignored);
    } else if constexpr (is_atomic) {
      primitives::run_pass(backend, pass.then(for_each_stage<combine_atomically<T, lowered>>{{slot_of, result.data}}));
    } else {
      span<index> count{};
      const workspace space(backend, [&](arena& memory) { count.data = memory.take<index>(1); });
      detail::with_scratch_array<typename decltype(planned)::output>(backend, planned.bound, [&](const auto& stored) {
        using stored_type = std::decay_t<decltype(stored)>;
        detail::store_pass(backend, pass, stored, planned.bound, count);
        index n = planned.bound;
        if (primitives::is_waiting(backend)) backend.copy_bytes(&n, count.data, sizeof(index));
        if constexpr (has_reducer_v<lowered, T>) {
          primitives::scatter_reduce<lowered, T>(backend, n, stored_slots<stored_type>{stored, count.data, slot_of},
                                                 stored_values<T, stored_type>{stored, count.data}, slot_count, result,
                                                 out_of_range_index::is_ignored);
        } else {
          detail::scatter_reduce_views<T>(backend, n, detail::map_over(field_as<0, index>{}, stored),
                                          detail::map_over(field_as<1, T>{}, stored), slot_count, result, op);
        }
      });
    }
  });
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_HOST_ALGORITHM(pipeline_histogram)
IMPEL_DETAIL_HOST_ALGORITHM(pipeline_scatter_reduce)
IMPEL_NAMESPACE_END
