// Sinks for memory that holds no objects yet.
#pragma once

#include "../../memory/construct.hpp"
#include "algorithm.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// A sink that constructs element i in the uninitialised memory at storage(i).
template <class View, bool OnGpu>
struct constructing {
  View storage;

  template <class U>
  IMPEL_INLINE void operator()(index i, U&& value) const {
    lifetime::placement<OnGpu>::construct(__builtin_addressof(storage(i)), static_cast<U&&>(value));
  }
};

/// Whether assigning through `Output` can stand in for construction from a `From`: either both are trivial, or the
/// output is a proxy, which can only be assigned.
template <class Output, class From, class T = iterator_value_t<Output>>
inline constexpr bool assignment_constructs_v =
    !std::is_lvalue_reference_v<unwrapped_t<iterator_reference_t<Output>>> ||
    (std::is_trivially_constructible_v<T, const From&> && std::is_trivially_assignable_v<T&, const From&>);

template <class Backend, class Output>
IMPEL_INLINE constructing<lowered_part_t<Backend, Output>, Backend::is_gpu> construct_at(const Backend& backend,
                                                                                         const Output& first) {
  return {detail::lower_part(backend, first)};
}

}  // namespace detail
IMPEL_NAMESPACE_END
