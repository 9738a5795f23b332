/// \file
/// Raw memory from the system that a policy names. A policy can replace these functions by overloading them in its own
/// namespace.
#pragma once

#include "detail/memory/pointer_traits.hpp"
#include "detail/memory/temporary_buffer.hpp"
#include "pair.hpp"

IMPEL_NAMESPACE_BEGIN

/// Allocates n elements, or n bytes if T is void. If memory runs out, it throws bad_alloc on the host and returns null
/// in a kernel.
template <class T = void, class Policy>
IMPEL_HOST_DEVICE pointer<T, Policy>
malloc(const detail::execution_policy_base<Policy>& policy, std::size_t n) {
  return pointer<T, Policy>(detail::hooks::allocate_elements<T>(detail::derived_cast(detail::strip_const(policy)), n));
}

template <class Policy, class Pointer>
IMPEL_HOST_DEVICE void
free(const detail::execution_policy_base<Policy>& policy, Pointer block) {
  detail::hooks::release_bytes(detail::derived_cast(detail::strip_const(policy)), block);
}

/// Allocates up to n elements, and returns the block and the number that it holds.
template <class T, class Policy>
IMPEL_HOST_DEVICE pair<pointer<T, Policy>, std::ptrdiff_t>
get_temporary_buffer(const detail::execution_policy_base<Policy>& policy, std::ptrdiff_t n) {
  const auto taken = detail::hooks::take_buffer<T>(detail::derived_cast(detail::strip_const(policy)), n);
  return {pointer<T, Policy>(taken.data), taken.count};
}

template <class Policy, class Pointer>
IMPEL_HOST_DEVICE void
return_temporary_buffer(const detail::execution_policy_base<Policy>& policy, Pointer block, std::ptrdiff_t n) {
  detail::hooks::return_buffer(detail::derived_cast(detail::strip_const(policy)), block, n);
}

IMPEL_NAMESPACE_END
