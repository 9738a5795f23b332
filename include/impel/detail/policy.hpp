// From a policy to the backend that runs its calls, and `seq`, the policy that every other system builds on.
#pragma once

#include "execute_with_allocator.hpp"
#include "policy_base.hpp"
#include "temporary_buffer.hpp"

IMPEL_NAMESPACE_BEGIN
namespace system::detail::sequential {

struct tag;

template <class Derived>
struct execution_policy
    : impel::detail::system_policy<tag, impel::detail::seq::backend, impel::execution_policy<Derived>> {
  /// These choose how a GPU's blocks cooperate. A CPU has nothing to choose.
  IMPEL_HOST_DEVICE Derived multi_launch() const { return static_cast<const Derived&>(*this); }
  IMPEL_HOST_DEVICE Derived single_pass() const { return static_cast<const Derived&>(*this); }
};

struct tag : execution_policy<tag> {};

}  // namespace system::detail::sequential

namespace detail {

struct seq_t : system::detail::sequential::execution_policy<seq_t>,
               allocator_aware_execution_policy<system::detail::sequential::execution_policy> {
  constexpr seq_t() = default;
  template <class Policy>
  IMPEL_INLINE constexpr seq_t(const impel::execution_policy<Policy>& /*policy*/) {}
};

template <class Backend>
using reason_t = typename Backend::reason;

/// The backend for one call. It may refer to `policy`, which must outlive it.
template <class Policy>
IMPEL_HOST_DEVICE backend_t<Policy> backend_of(const execution_policy_base<Policy>& base) {
  [[maybe_unused]] Policy& policy = detail::derived_cast(detail::strip_const(base));
  backend_t<Policy> backend{};
  if constexpr (is_detected_v<reason_t, backend_t<Policy>>) backend_t<Policy>::reason::template explain<Policy>();
  if constexpr (is_gpu_policy_v<Policy>) {
    backend.stream = get_stream(policy);
    apply_call_options(policy, backend);
  }
  if constexpr (hooks::supplies_scratch_v<Policy>) {
    backend.allocator = {&policy, hooks::erased_hooks<Policy>::allocate, hooks::erased_hooks<Policy>::deallocate};
  }
  return backend;
}

}  // namespace detail

/// Runs a call on the calling thread, in host or device code.
IMPEL_DETAIL_CONSTANT detail::seq_t seq;

IMPEL_NAMESPACE_END
