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
#include "detail/algorithms/common/stored_count.hpp"
#include "detail/dispatch/into_policy.hpp"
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

/// This is not itself a policy, so that only the algorithms that have a result accept it.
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

// Lets an algorithm take into(policy, result) in place of its policy, with the arguments of any of its overloads.
#define IMPEL_DETAIL_INTO_SEVERAL(name, results)                                                     \
  template <class Policy, class Output, class... Args>                                               \
  auto name(const into_t<Policy, Output>& destination, Args... args)                                 \
      -> std::void_t<decltype(impel::name(destination.policy, args...))> {                           \
    detail::into_policy<Policy, Output, results> policy{{}, destination.policy, destination.result}; \
    detail::dispatch_from_host<detail::name##_algorithm>(policy, args...);                           \
  }
#define IMPEL_DETAIL_INTO(name) IMPEL_DETAIL_INTO_SEVERAL(name, 1)

IMPEL_DETAIL_INTO(all_of)
IMPEL_DETAIL_INTO(any_of)
IMPEL_DETAIL_INTO(binary_search)
IMPEL_DETAIL_INTO(copy_if)
IMPEL_DETAIL_INTO(count)
IMPEL_DETAIL_INTO(count_if)
IMPEL_DETAIL_INTO(equal)
IMPEL_DETAIL_INTO_SEVERAL(equal_range, 2)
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
IMPEL_DETAIL_INTO_SEVERAL(minmax_element, 2)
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

#undef IMPEL_DETAIL_INTO
#undef IMPEL_DETAIL_INTO_SEVERAL

IMPEL_NAMESPACE_END
