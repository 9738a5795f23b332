// Implements <impel/batched_copy.hpp>. It describes each copy by two views, which are of bytes where that is the same.
#pragma once

#include "../primitives/argument_check.hpp"
#include "../primitives/batched_copy.hpp"
#include "copy.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// All that lowering needs to know of a backend, for iterators that are lowered where the call runs.
template <bool IsGpu>
struct lowering_target {
  static constexpr bool is_gpu = IsGpu;
};

/// The copy of `size` elements from one iterator to another.
template <bool IsGpu, class From, class To>
IMPEL_INLINE auto describe_copy(const From& from, const To& to, index size) {
  const lowering_target<IsGpu> target{};
  if constexpr (std::is_convertible_v<From, const void*> && std::is_same_v<To, void*>) {
    const void* const bytes = from;
    return byte_copy{{static_cast<const char*>(bytes)}, {static_cast<char*>(to)}, size};
  } else if constexpr (copies_bytes_v<From, To> && assigns_bytes_v<iterator_value_t<To>>) {
    return byte_copy{{reinterpret_cast<const char*>(detail::lower(target, from).data)},
                     {reinterpret_cast<char*>(detail::lower(target, to).data)},
                     size * index{sizeof(iterator_value_t<To>)}};
  } else {
    using source = lowered_t<lowering_target<IsGpu>, From>;
    using sink = lowered_t<lowering_target<IsGpu>, To>;
    IMPEL_DETAIL_DEVICE_CHECK(IsGpu, transfer<source, sink>);
    return buffer_copy<source, sink>{detail::lower(target, from), detail::lower(target, to), size};
  }
}

/// A source whose element k is the k-th copy.
template <bool IsGpu, class Sources, class Destinations, class Sizes>
struct listed_copies {
  using from = value_t<Sources>;
  using to = value_t<Destinations>;
  using value_type = decltype(detail::describe_copy<IsGpu>(std::declval<from>(), std::declval<to>(), 0));
  Sources sources;
  Destinations destinations;
  Sizes sizes;

  IMPEL_INLINE value_type operator()(index k) const {
    return detail::describe_copy<IsGpu, from, to>(sources(k), destinations(k), static_cast<index>(sizes(k)));
  }
};

namespace generic {

template <class Policy, class Sources, class Destinations, class Sizes>
void batched_copy(execution_policy<Policy>& policy, Sources sources_first, Sources sources_last,
                  Destinations destinations_first, Sizes sizes_first) {
  using from = iterator_value_t<Sources>;
  using to = iterator_value_t<Destinations>;
  static_assert(
      std::is_same_v<to, void*> ? std::is_convertible_v<from, const void*> : is_iterator_v<from> && is_iterator_v<to>,
      "impel: each source and destination of batched_copy must be a pointer or an iterator. Only a void* "
      "destination takes a void* source");
  static_assert(std::is_integral_v<iterator_value_t<Sizes>>, "impel: the sizes of batched_copy must be integers");
  const auto backend = detail::backend_for(policy);
  const index count = sources_last - sources_first;
  auto sources = detail::lower(backend, sources_first);
  auto destinations = detail::lower(backend, destinations_first);
  auto sizes = detail::lower(backend, sizes_first);
  if constexpr (is_checking_v<decltype(backend)>) {
    backend.check_ranges(count, sources, 0, discard{});
    backend.check_ranges(count, destinations, 0, discard{});
    backend.check_ranges(count, sizes, 0, discard{});
  }
  if (count == 0) return;
  const listed_copies<is_gpu_policy_v<Policy>, decltype(sources), decltype(destinations), decltype(sizes)> copies{
      sources, destinations, sizes};
  primitives::run_checking(backend, "batched_copy", argument_error::negative_size,
                           [&](error_flag negative) { primitives::batched_copy(backend, count, copies, negative); });
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_HOST_ALGORITHM(batched_copy)
IMPEL_NAMESPACE_END
