// What every execution policy derives from. A policy is known by its most derived type, so that an overload written
// for a user's policy is found by argument-dependent lookup.
#pragma once

#include "../config.hpp"
#include "../primitives/runtime.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

namespace adl {
struct execution_policy_marker {};

template <class Derived>
struct execution_policy_base : execution_policy_marker {};

template <class Derived>
IMPEL_INLINE constexpr execution_policy_base<Derived>& strip_const(const execution_policy_base<Derived>& policy) {
  return const_cast<execution_policy_base<Derived>&>(policy);
}

template <class Derived>
IMPEL_INLINE constexpr Derived& derived_cast(execution_policy_base<Derived>& policy) {
  return static_cast<Derived&>(policy);
}

template <class Derived>
IMPEL_INLINE constexpr const Derived& derived_cast(const execution_policy_base<Derived>& policy) {
  return static_cast<const Derived&>(policy);
}
}  // namespace adl

template <class T>
inline constexpr bool is_policy_v = std::is_base_of_v<execution_policy_marker, T>;

namespace adl {
template <class Policy, class... Dependencies>
struct execute_after;  // event.hpp
}  // namespace adl

}  // namespace detail

/// The base of all policies. One that belongs to no system runs whatever it does not overload on the calling thread.
template <class Derived>
struct execution_policy : detail::execution_policy_base<Derived> {
  using backend_type = detail::seq::backend;

  /// For the algorithms of async.hpp: start once these events are done.
  template <class... Dependencies>
  auto after(Dependencies&&... dependencies) const {
    return detail::execute_after<Derived, std::decay_t<Dependencies>...>(static_cast<const Derived&>(*this),
                                                                         IMPEL_DETAIL_FORWARD(dependencies)...);
  }
};

namespace detail {

template <class Policy>
using backend_t = typename Policy::backend_type;

template <class Policy>
inline constexpr bool is_gpu_policy_v = backend_t<Policy>::is_gpu;

template <class Policy>
inline constexpr bool is_serial_policy_v = std::is_same_v<backend_t<Policy>, seq::backend>;

namespace adl {
/// Makes `Parent` a policy of the system that `Tag` names.
template <class Tag, class Backend, class Parent>
struct system_policy : Parent {
  using tag_type = Tag;
  using backend_type = Backend;

  IMPEL_INLINE constexpr operator Tag() const { return Tag(); }
};
}  // namespace adl

/// The backend of a policy that cannot run. Reason::explain<T>() is a static_assert.
template <class Reason>
struct unusable_backend : seq::backend {
  using reason = Reason;
};

}  // namespace detail
IMPEL_NAMESPACE_END
