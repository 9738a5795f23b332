/// \file
/// Many copies in one call, as by CUB's DeviceCopy::Batched and DeviceMemcpy::Batched. The work is balanced over the
/// elements, whatever the sizes of the buffers.
///
/// - Defaults: the sizes count elements, or bytes if the destinations are `void*`.
/// - Preconditions: each source and destination is a pointer or a random-access iterator, into memory that the call's
///   system can reach. A buffer of negative size is skipped, and std::invalid_argument follows.
/// - Aliasing: no destination may overlap a source or another destination.
/// - Scratch: a few bytes for each group of buffers.
/// - Waiting: a call can be queued. It then leaves such an exception to its stream's next wait.
///
/// ```cpp
/// impel::device_vector<int> a = {1, 2, 3}, b = {4}, packed(4), sizes = {3, 1};
/// impel::device_vector<int*> sources = {a.data().get(), b.data().get()};
/// impel::device_vector<int*> destinations = {packed.data().get() + 1, packed.data().get()};
/// impel::batched_copy(sources.begin(), sources.end(), destinations.begin(), sizes.begin());
/// for (int x : packed) std::cout << x << ' ';  // Prints: 4 1 2 3
/// ```
#pragma once

#include "detail/algorithms/batched_copy.hpp"

IMPEL_NAMESPACE_BEGIN

/// Copies sizes[k] elements from sources[k] to destinations[k], for each k.
template <class Policy, class SourceIt, class DestinationIt, class SizeIt,
          class = detail::policy_call<Policy, SourceIt, DestinationIt, SizeIt>>
void
batched_copy(const detail::execution_policy_base<Policy>& policy, SourceIt sources_first, SourceIt sources_last,
             DestinationIt destinations_first, SizeIt sizes_first) {
  detail::dispatch_from_host<detail::batched_copy_algorithm, detail::input<SourceIt>, detail::input<DestinationIt>,
                             detail::input<SizeIt>>(policy, sources_first, sources_last, destinations_first,
                                                    sizes_first);
}

/// Copies sizes[k] elements from sources[k] to destinations[k], for each k.
template <class SourceIt, class DestinationIt, class SizeIt,
          class = detail::iterator_call<SourceIt, DestinationIt, SizeIt>>
void
batched_copy(SourceIt sources_first, SourceIt sources_last, DestinationIt destinations_first, SizeIt sizes_first) {
  impel::batched_copy(detail::system_for<SourceIt, DestinationIt, SizeIt>(), sources_first, sources_last,
                      destinations_first, sizes_first);
}

IMPEL_NAMESPACE_END
