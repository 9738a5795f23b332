/// Results and lengths that stay on the device, so that a whole time step can be queued, or captured in a graph.
///
///     impel::copy_if(impel::into(later, count.begin()), in.begin(), in.end(), out.begin(), is_alive());
///     impel::reduce_into(later, out.begin(), impel::stored_count(count.begin(), in.size()), total.begin());
///
/// Under into(policy, result), an algorithm returns nothing and writes what it would have returned to `*result`. An
/// iterator is written as its distance from the start of its range, and a pair of iterators that move together as one
/// such distance. minmax_element and equal_range write two, to result[0] and result[1]; the copying partitions write
/// the length of their first output.
///
/// for_each_n and reduce_into take stored_count(count, bound) in place of a length or an end. They use the first
/// min(*count, bound) elements, as `*count` is when they run, and take time in proportion to `bound`. A floating-point
/// sum then has the same bits on every parallel backend, which depend on `bound` too.
#pragma once

#include "binary_search.hpp"
#include "copy.hpp"
#include "count.hpp"
#include "equal.hpp"
#include "extrema.hpp"
#include "find.hpp"
#include "for_each.hpp"
#include "inner_product.hpp"
#include "logical.hpp"
#include "mismatch.hpp"
#include "partition.hpp"
#include "reduce.hpp"
#include "reduce_pairs.hpp"
#include "remove.hpp"
#include "run_length.hpp"
#include "set_operations.hpp"
#include "sort.hpp"
#include "transform_reduce.hpp"
#include "unique.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Sink>
struct result_writer {
  Sink sink;

  template <class T>
  IMPEL_INLINE void operator()(index /*zero*/, const T& result) const {
    sink(0, result);
  }
  IMPEL_INLINE void operator()(index /*zero*/, const cut<index>& positions) const {
    sink(0, positions.a);
    sink(1, positions.b);
  }
};

/// Sends to `diverted` whatever a primitive was to give its caller, who gets a blank.
template <class Backend, class Sink>
struct diverting_backend : Backend {
  result_writer<Sink> diverted;

  using Backend::find_first;
  using Backend::reduce;

  template <class Source, class T, class Op>
  T reduce(index n, const Source& source, const maybe<T>& init, const Op& op, to_caller /*instead*/) const {
    Backend::reduce(n, source, init, op, diverted);
    return *init;
  }

  template <class Matches>
  index find_first(index n, const Matches& matches, to_caller /*instead*/) const {
    Backend::find_first(n, matches, diverted);
    return 0;
  }

  template <aliasing Aliasing, class Source, class Keep, class Kept, class Rejected>
  index select(index n, const Source& source, const Keep& keep, const Kept& kept, const Rejected& rejected,
               to_caller /*instead*/) const {
    Backend::template select<Aliasing>(n, source, keep, kept, rejected, diverted);
    return 0;
  }

  template <class T, class Keys, class Values, class Equal, class Op, class KeySink, class ValueSink>
  index reduce_runs(index n, const Keys& keys, const Values& values, const Equal& equal, const Op& op,
                    const KeySink& key_sink, const ValueSink& value_sink, to_caller /*instead*/) const {
    Backend::template reduce_runs<T>(n, keys, values, equal, op, key_sink, value_sink, diverted);
    return 0;
  }

  template <class Rule, class A, class B, class Compare, class Merged, class Origins>
  index merge_select(index a_count, const A& a, index b_count, const B& b, const Compare& before, const Merged& sink,
                     const Origins& origins, to_caller /*instead*/) const {
    Backend::template merge_select<Rule>(a_count, a, b_count, b, before, sink, origins, diverted);
    return 0;
  }

  const Backend& plain() const { return *this; }
};

template <class Algorithm>
inline constexpr index result_count_v = std::is_same_v<Algorithm, defaults::minmax_element_algorithm> ||
                                                std::is_same_v<Algorithm, defaults::equal_range_algorithm>
                                            ? 2
                                            : 1;

template <class Policy, class Output, index ResultCount>
struct diverting_policy : execution_policy<diverting_policy<Policy, Output, ResultCount>> {
  using backend_type = backend_t<Policy>;
  Policy policy;
  Output result;

  auto make_backend() {
    const auto plain = detail::backend_for(policy);
    if constexpr (is_checking_v<decltype(plain)>)
      plain.check_room(0, discard{}, ResultCount, detail::lower(plain, result));
    using sink = decltype(detail::lower(plain, result));
    return diverting_backend<std::remove_const_t<decltype(plain)>, sink>{plain, {detail::lower(plain, result)}};
  }
};

}  // namespace detail

/// No policy itself, so that only the algorithms that have a result accept it.
template <class Policy, class Output>
struct into_t {
  Policy policy;
  Output result;
};

template <class Policy, class Output>
into_t<Policy, Output> into(const detail::execution_policy_base<Policy>& policy, Output result) {
  return {detail::derived_cast(policy), result};
}

template <class Iterator, class Size>
detail::stored_count_t<Iterator> stored_count(Iterator count, Size bound) {
  return {count, static_cast<std::ptrdiff_t>(detail::length_of(bound))};
}

#define IMPEL_DETAIL_INTO(name)                                                                           \
  template <class Policy, class Output, class... Args>                                                    \
  auto name(const into_t<Policy, Output>& destination, Args... args)                                      \
      -> std::void_t<IMPEL_DETAIL_RESULT(name, detail::plain(args)...)> {                                 \
    constexpr auto results = detail::result_count_v<detail::defaults::name##_algorithm>;                  \
    detail::diverting_policy<Policy, Output, results> policy{{}, destination.policy, destination.result}; \
    detail::invoke_from_host<detail::defaults::name##_algorithm>(policy, detail::plain(args)...);         \
  }

IMPEL_DETAIL_INTO(all_of)
IMPEL_DETAIL_INTO(any_of)
IMPEL_DETAIL_INTO(binary_search)
IMPEL_DETAIL_INTO(copy_if)
IMPEL_DETAIL_INTO(count)
IMPEL_DETAIL_INTO(count_if)
IMPEL_DETAIL_INTO(equal)
IMPEL_DETAIL_INTO(equal_range)
IMPEL_DETAIL_INTO(find)
IMPEL_DETAIL_INTO(find_if)
IMPEL_DETAIL_INTO(find_if_not)
IMPEL_DETAIL_INTO(inner_product)
IMPEL_DETAIL_INTO(is_partitioned)
IMPEL_DETAIL_INTO(is_sorted)
IMPEL_DETAIL_INTO(is_sorted_until)
IMPEL_DETAIL_INTO(lower_bound)
IMPEL_DETAIL_INTO(max_element)
IMPEL_DETAIL_INTO(min_element)
IMPEL_DETAIL_INTO(minmax_element)
IMPEL_DETAIL_INTO(mismatch)
IMPEL_DETAIL_INTO(none_of)
IMPEL_DETAIL_INTO(partition)
IMPEL_DETAIL_INTO(partition_copy)
IMPEL_DETAIL_INTO(partition_point)
IMPEL_DETAIL_INTO(reduce)
IMPEL_DETAIL_INTO(reduce_by_key)
IMPEL_DETAIL_INTO(reduce_pairs)
IMPEL_DETAIL_INTO(remove)
IMPEL_DETAIL_INTO(remove_copy)
IMPEL_DETAIL_INTO(remove_copy_if)
IMPEL_DETAIL_INTO(remove_if)
IMPEL_DETAIL_INTO(run_length_decode)
IMPEL_DETAIL_INTO(run_length_encode)
IMPEL_DETAIL_INTO(set_difference)
IMPEL_DETAIL_INTO(set_difference_by_key)
IMPEL_DETAIL_INTO(set_intersection)
IMPEL_DETAIL_INTO(set_intersection_by_key)
IMPEL_DETAIL_INTO(set_symmetric_difference)
IMPEL_DETAIL_INTO(set_symmetric_difference_by_key)
IMPEL_DETAIL_INTO(set_union)
IMPEL_DETAIL_INTO(set_union_by_key)
IMPEL_DETAIL_INTO(stable_partition)
IMPEL_DETAIL_INTO(stable_partition_copy)
IMPEL_DETAIL_INTO(transform_reduce)
IMPEL_DETAIL_INTO(unique)
IMPEL_DETAIL_INTO(unique_by_key)
IMPEL_DETAIL_INTO(unique_by_key_copy)
IMPEL_DETAIL_INTO(unique_copy)
IMPEL_DETAIL_INTO(unique_count)
IMPEL_DETAIL_INTO(upper_bound)

IMPEL_NAMESPACE_END
