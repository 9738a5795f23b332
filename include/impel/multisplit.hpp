/// \file
/// A stable partition into many buckets, in place. It calls `bucket_of` once for each element, and writes the offsets
/// at which the buckets start, as the segmented algorithms take them.
///
/// - Defaults: none.
/// - Preconditions: there is one more offset than there are buckets, of which there may be up to 2^32 - 1. A bucket out
///   of range is std::invalid_argument, before anything has moved.
/// - Aliasing: the offsets must not overlap the elements.
/// - Scratch: 4 bytes an element for the buckets' numbers, and that of a sort by those.
/// - Waiting: a call can be queued. It then leaves such an exception to its stream's next wait.
///
/// ```cpp
/// using impel::placeholders::_1;
/// impel::device_vector<int> v = {5, 3, 4, 6, 2}, offsets(4);
/// impel::multisplit(v.begin(), v.end(), offsets.begin(), offsets.end(), _1 % 3);
/// for (int x : v) std::cout << x << ' ';        // Prints: 3 6 4 5 2
/// for (int i : offsets) std::cout << i << ' ';  // Prints: 0 2 3 5
/// ```
#pragma once

#include "binary_search.hpp"
#include "detail/algorithms/multisplit.hpp"
#include "sort.hpp"

IMPEL_NAMESPACE_BEGIN

/// Groups the elements by bucket_of(element). Writes where each bucket starts, and then the number of elements.
template <class Policy, class RandomIt, class OffsetOutputIt, class BucketOf,
          class = detail::policy_call<Policy, RandomIt, OffsetOutputIt, BucketOf>>
void
multisplit(const detail::execution_policy_base<Policy>& policy, RandomIt first, RandomIt last,
           OffsetOutputIt offsets_first, OffsetOutputIt offsets_last, BucketOf bucket_of) {
  detail::dispatch_from_host<detail::multisplit_algorithm, detail::output<RandomIt>, detail::output<OffsetOutputIt>,
                             detail::callable<BucketOf, 1>>(policy, first, last, offsets_first, offsets_last,
                                                            bucket_of);
}

/// Groups the elements by bucket_of(element). Writes where each bucket starts, and then the number of elements.
template <class RandomIt, class OffsetOutputIt, class BucketOf,
          class = detail::iterator_call<RandomIt, OffsetOutputIt, BucketOf>>
void
multisplit(RandomIt first, RandomIt last, OffsetOutputIt offsets_first, OffsetOutputIt offsets_last,
           BucketOf bucket_of) {
  impel::multisplit(detail::system_for<RandomIt, OffsetOutputIt>(), first, last, offsets_first, offsets_last,
                    bucket_of);
}

IMPEL_NAMESPACE_END
