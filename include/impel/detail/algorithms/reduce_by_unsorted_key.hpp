// Implements <impel/reduce_by_unsorted_key.hpp>.
//
// Integer keys that span a short interval are themselves the slots of a scatter_reduce, and the slots that occur are
// then selected. Other keys are sorted, in a copy. Floating-point totals then still come from scatter_reduce, with the
// number of each run as its slot, since their bits must not depend on the order within a run.
#pragma once

#include "../primitives/select.hpp"
#include "scatter_reduce.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The value that leaves every other unchanged.
template <class Op, class T>
constexpr T reducer_identity() {
  using limits = std::numeric_limits<T>;
  if constexpr (std::is_integral_v<T>) {
    return Op::template identity<T>;
  } else {
    return std::is_same_v<Op, known::plus>      ? -T{0}
           : std::is_same_v<Op, known::minimum> ? limits::infinity()
                                                : -limits::infinity();
  }
}

template <class Key>
struct key_interval {
  Key low;
  Key high;

  struct of_key {
    IMPEL_INLINE key_interval operator()(Key key) const { return {key, key}; }
  };
  struct hull {
    IMPEL_INLINE key_interval operator()(key_interval a, key_interval b) const {
      return {detail::min(a.low, b.low), detail::max(a.high, b.high)};
    }
  };
};

template <class Key>
struct slot_of_key {
  Key low;
  IMPEL_INLINE index operator()(Key key) const {
    return static_cast<index>(static_cast<std::uint64_t>(key) - static_cast<std::uint64_t>(low));
  }
};

template <class T>
struct has_bits_of {
  T number;
  IMPEL_INLINE bool operator()(T value) const { return !detail::is_changed(number, value); }
};

template <class T>
struct slot_occurs {
  const std::uint32_t* occurs;  // If this is null, the slots occur whose totals are not the identity.
  const T* totals;
  T identity;

  IMPEL_INLINE bool operator()(index slot, index /*item*/) const {
    return occurs != nullptr ? occurs[slot] != 0 : detail::is_changed(identity, totals[slot]);
  }
};

/// A sink that takes a slot, and writes its key and its total.
template <class Key, class T, class KeySink, class ValueSink>
struct write_slot {
  Key low;
  const T* totals;
  KeySink key_sink;
  ValueSink value_sink;

  IMPEL_INLINE void operator()(index k, index slot) const {
    key_sink(k, static_cast<Key>(static_cast<std::uint64_t>(low) + static_cast<std::uint64_t>(slot)));
    value_sink(k, totals[slot]);
  }
};

/// A sink that takes the position at which a run starts, and writes the run's key and its total.
template <class Keys, class T, class KeySink, class ValueSink>
struct write_run {
  Keys keys;
  const T* totals;
  KeySink key_sink;
  ValueSink value_sink;

  IMPEL_INLINE void operator()(index k, index position) const {
    key_sink(k, keys(position));
    value_sink(k, totals[k]);
  }
};

template <class Key>
IMPEL_INLINE bool is_nan_key(Key key) {
  using format = float_format<Key>;
  return (detail::bit_cast<typename format::bits>(key) & ~format::sign) > format::infinity;
}

/// Gives every NaN the same bits, so that a radix sort brings them together.
template <class Key>
struct with_one_nan {
  IMPEL_INLINE Key operator()(Key key) const {
    return detail::is_nan_key(key)
               ? detail::bit_cast<Key>(typename float_format<Key>::bits{float_format<Key>::quiet_nan})
               : key;
  }
};

/// Two keys of a sorted range are equivalent unless the first is before the second, or only one is a NaN.
template <class Compare, bool SeparatesNan>
struct is_same_run {
  Compare before;

  template <class Earlier, class Later>
  IMPEL_INLINE bool operator()(Earlier&& earlier, Later&& later) const {
    if constexpr (SeparatesNan) {
      if (detail::is_nan_key(earlier) != detail::is_nan_key(later)) return false;
    }
    return !before(earlier, later);
  }
};

template <class Keys, class IsSameRun>
struct starts_later_run {
  Keys keys;
  IsSameRun is_same;
  IMPEL_INLINE index operator()(index i) const { return i > 0 && !is_same(keys(i - 1), keys(i)) ? 1 : 0; }
};

struct starts_run {
  const index* run_of;
  IMPEL_INLINE bool operator()(index i, index /*item*/) const { return i == 0 || run_of[i] != run_of[i - 1]; }
};

template <class T, class Op, class Backend, class Keys, class Values, class KeySink, class ValueSink>
struct unsorted_key_reduction {
  using key = value_t<Keys>;
  const Backend& backend;
  index n;
  Keys keys;
  Values values;
  Op op;
  KeySink key_sink;
  ValueSink value_sink;

  /// Returns the number of distinct keys.
  template <class Compare>
  index run(const Compare& before) const {
    if constexpr (has_reducer_v<Op, T> && std::is_integral_v<key> && sizeof(key) <= 8 &&
                  is_standard_on_v<Compare, key> && std::is_same_v<known_t<Compare>, known::less>) {
      using interval = key_interval<key>;
      const interval spanned = primitives::reduce(backend, n, detail::map_over(typename interval::of_key{}, keys),
                                                  maybe<interval>(), typename interval::hull{}, to_caller{});
      // Up to here, the slots take no more memory than the sort would.
      const index last_slot = slot_of_key<key>{spanned.low}(spanned.high);
      if (last_slot >= 0 && last_slot < 2 * n) return by_slots(spanned.low, last_slot + 1);
    }
    return by_sorting(before);
  }

 private:
  index by_slots(key low, index slot_count) const {
    // A total is the identity only if all its values are, except in a sum of integers.
    constexpr T identity = detail::reducer_identity<Op, T>();
    bool marks_slots = true;
    if constexpr (!std::is_integral_v<T> || !std::is_same_v<Op, known::plus>) {
      const auto converted = detail::map_over(converted_to<T>{}, values);
      marks_slots =
          primitives::find_first(backend, n, detail::map_over(has_bits_of<T>{identity}, converted), to_caller{}) < n;
    }
    span<T> totals{};
    span<std::uint32_t> occurs{};
    const workspace<Backend> space(backend, [&](arena& memory) {
      totals.data = memory.take<T>(slot_count);
      if (marks_slots) occurs.data = memory.take<std::uint32_t>(slot_count);
    });
    const auto map = detail::map_over(slot_of_key<key>{low}, keys);
    primitives::scatter_reduce_from<Op>(backend, n, map, values, identity, slot_count, totals);
    if (marks_slots)
      primitives::scatter_reduce_from<known::maximum>(backend, n, map, repeated<std::uint32_t>{1}, std::uint32_t{0},
                                                      slot_count, occurs);
    return primitives::select<aliasing::none>(
        backend, slot_count, indices{}, slot_occurs<T>{occurs.data, totals.data, identity},
        write_slot<key, T, KeySink, ValueSink>{low, totals.data, key_sink, value_sink}, discard{}, to_caller{});
  }

  template <class Compare>
  index by_sorting(const Compare& before) const {
    constexpr bool separates_nan = is_float_or_double_v<key> && is_standard_on_v<Compare, key>;
    auto is_before = detail::lower_comparator<key>(backend, before);
    const is_same_run<decltype(is_before), separates_nan> is_same{is_before};
    index runs = 0;
    const auto reduce_sorted = [&](auto sorted_keys, auto sorted_values) {
      if constexpr (has_reducer_v<Op, T> && std::is_floating_point_v<T>) {
        runs = this->by_run_numbers(sorted_keys, sorted_values, is_same);
      } else {
        runs = primitives::reduce_runs<T>(backend, n, sorted_keys, sorted_values, is_same, op, key_sink, value_sink,
                                          to_caller{});
      }
    };
    if constexpr (separates_nan) {
      detail::with_sorted_copy(backend, n, detail::map_over(with_one_nan<key>{}, keys), values, before, reduce_sorted);
    } else {
      detail::with_sorted_copy(backend, n, keys, values, before, reduce_sorted);
    }
    return runs;
  }

  /// The outputs may be the inputs, so they are written last, when no allocation can fail.
  template <class SortedKeys, class SortedValues, class IsSameRun>
  index by_run_numbers(const SortedKeys& sorted_keys, const SortedValues& sorted_values,
                       const IsSameRun& is_same) const {
    span<index> run_of{};
    span<T> totals{};
    const workspace<Backend> space(backend, [&](arena& memory) {
      run_of.data = memory.take<index>(n);
      totals.data = memory.take<T>(n);
    });
    primitives::scan(backend, n, starts_later_run<SortedKeys, IsSameRun>{sorted_keys, is_same}, maybe<index>(0),
                     known::plus{}, inclusive{}, run_of);
    const index runs =
        primitives::reduce(backend, 1, span<index>{run_of.data + n - 1}, maybe<index>(1), known::plus{}, to_caller{});
    primitives::scatter_reduce_from<Op>(backend, n, run_of, sorted_values, detail::reducer_identity<Op, T>(), runs,
                                        totals);
    return primitives::select<aliasing::none>(
        backend, n, indices{}, starts_run{run_of.data},
        write_run<SortedKeys, T, KeySink, ValueSink>{sorted_keys, totals.data, key_sink, value_sink}, discard{},
        to_caller{});
  }
};

namespace generic {

template <class Policy, class Keys, class Values, class KeyOutput, class ValueOutput, class Op, class Compare>
pair<KeyOutput, ValueOutput> reduce_by_unsorted_key(execution_policy<Policy>& policy, Keys keys_first, Keys keys_last,
                                                    Values values_first, KeyOutput keys_result,
                                                    ValueOutput values_result, Op op, Compare before) {
  using value = iterator_value_t<Values>;
  using output = iterator_value_t<ValueOutput>;
  using total =
      accumulator_t<Op, std::conditional_t<std::is_arithmetic_v<value> && std::is_arithmetic_v<output>, output, value>,
                    value>;
  auto backend = detail::backend_for(policy);
  const index n = keys_last - keys_first;
  if (n == 0) return {keys_result, values_result};
  detail::expect_to_wait(backend);
  using backend_type = decltype(backend);
  auto lowered = detail::lower_operator<total>(backend, op);
  const unsorted_key_reduction<total, decltype(lowered), backend_type, lowered_t<backend_type, Keys>,
                               lowered_t<backend_type, Values>, lowered_t<backend_type, KeyOutput>,
                               lowered_t<backend_type, ValueOutput>>
      reduction{backend,
                n,
                detail::lower(backend, keys_first),
                detail::lower(backend, values_first),
                lowered,
                detail::lower(backend, keys_result),
                detail::lower(backend, values_result)};
  const index distinct = reduction.run(before);
  return {keys_result + distinct, values_result + distinct};
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_HOST_ALGORITHM(reduce_by_unsorted_key)
IMPEL_NAMESPACE_END
