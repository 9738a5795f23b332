/// \file
/// Results and lengths that stay on the device, so that a whole time step can be queued, or captured in a graph.
///
/// Under into(policy, result), an algorithm returns nothing and writes what it would have returned to `*result`. An
/// iterator is written as its distance from the start of its range, and a pair of iterators that move together as one
/// such distance. minmax_element and equal_range write two, to result[0] and result[1]; the copying partitions write
/// the length of their first output.
///
/// for_each_n and reduce_into take stored_count(count, bound) in place of a length or an end. They use the first
/// min(*count, bound) elements, as `*count` is when they run, and take time in proportion to `bound`. A floating-point
/// sum then has the same bits on every parallel backend, which depend on `bound` too. <impel/stored_count.hpp> has the
/// sorts, scans and filters that take one.
///
/// ```cpp
/// using impel::placeholders::_1;
/// impel::device_vector<int> in = {4, -1, 7}, out(3), count(1), total(1);
/// const impel::stream s;
/// const auto later = impel::device_nosync.on(s);
/// impel::copy_if(impel::into(later, count.begin()), in.begin(), in.end(), out.begin(), _1 > 0);
/// impel::reduce_into(later, out.begin(), impel::stored_count(count.begin(), in.size()), total.begin());
/// s.wait();
/// std::cout << count[0] << ' ' << total[0];  // Prints: 2 11
/// ```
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
#include "includes.hpp"
#include "inner_product.hpp"
#include "lexicographical_compare.hpp"
#include "logical.hpp"
#include "mismatch.hpp"
#include "partition.hpp"
#include "reduce.hpp"
#include "reduce_pairs.hpp"
#include "remove.hpp"
#include "run_length.hpp"
#include "search.hpp"
#include "set_operations.hpp"
#include "sort.hpp"
#include "stored_count.hpp"
#include "transform_reduce.hpp"
#include "unique.hpp"

IMPEL_NAMESPACE_BEGIN

/// A policy for the algorithms that have a result.
template <class Policy, class Output>
struct into_t : detail::execution_policy_base<into_t<Policy, Output>> {
  Policy policy;
  Output result;
};

/// Runs a call under `policy`, and has it write its result through `result`.
template <class Policy, class Output>
into_t<Policy, Output>
into(const detail::execution_policy_base<Policy>& policy, Output result) {
  return {{}, detail::derived_cast(policy), result};
}

namespace detail {

// The algorithms that accept into(), and how many elements each writes.
template <>
inline constexpr index stored_results_v<equal_range_algorithm> = 2;
template <>
inline constexpr index stored_results_v<minmax_element_algorithm> = 2;
template <class Algorithm>
inline constexpr index stored_results_v<
    Algorithm,
    std::enable_if_t<is_one_of_v<
        Algorithm, adjacent_find_algorithm, all_of_algorithm, any_of_algorithm, binary_search_algorithm,
        copy_if_algorithm, count_algorithm, count_if_algorithm, equal_algorithm, find_algorithm, find_end_algorithm,
        find_first_of_algorithm, find_if_algorithm, find_if_not_algorithm, includes_algorithm, inner_product_algorithm,
        is_partitioned_algorithm, is_sorted_algorithm, is_sorted_until_algorithm, lexicographical_compare_algorithm,
        lower_bound_algorithm, max_element_algorithm, min_element_algorithm, mismatch_algorithm, none_of_algorithm,
        partition_algorithm, partition_copy_algorithm, partition_point_algorithm, reduce_algorithm,
        reduce_by_key_algorithm, reduce_pairs_algorithm, remove_algorithm, remove_copy_algorithm,
        remove_copy_if_algorithm, remove_if_algorithm, run_length_decode_algorithm, run_length_encode_algorithm,
        search_algorithm, search_n_algorithm, set_difference_algorithm, set_difference_by_key_algorithm,
        set_intersection_algorithm, set_intersection_by_key_algorithm, set_symmetric_difference_algorithm,
        set_symmetric_difference_by_key_algorithm, set_union_algorithm, set_union_by_key_algorithm,
        stable_partition_algorithm, stable_partition_copy_algorithm, transform_reduce_algorithm, unique_algorithm,
        unique_by_key_algorithm, unique_by_key_copy_algorithm, unique_copy_algorithm, unique_count_algorithm,
        upper_bound_algorithm>>> = 1;

}  // namespace detail
IMPEL_NAMESPACE_END
