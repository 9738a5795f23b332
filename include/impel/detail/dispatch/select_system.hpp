// Which system a call without a policy runs on: the one that can reach all its iterators.
#pragma once

#include "../../iterator/iterator_traits.hpp"
#include "policy.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

struct systems_are_mixed {
  template <class Policy>
  static IMPEL_HOST_DEVICE void explain() {
    static_assert(never_v<Policy>,
                  "impel: this call mixes host and device iterators, which only copy may do. Copy the data across "
                  "first. If a raw pointer is device memory, wrap it in device_pointer_cast or pass the device policy");
  }
};

namespace adl {
/// The system of one iterator that is made of host and device parts. Only a call with a policy can use it.
template <class... Systems>
struct unrelated_systems : execution_policy<unrelated_systems<Systems...>> {
  using backend_type = unusable_backend<systems_are_mixed>;
};

/// The system of a call whose first range is on one side and a later range on the other.
template <class From, class To>
struct cross_system : execution_policy<cross_system<From, To>> {
  using backend_type = unusable_backend<systems_are_mixed>;
  From from;
  To to;
};
}  // namespace adl

template <class System>
inline constexpr bool is_mixed_v = std::is_same_v<backend_t<System>, unusable_backend<systems_are_mixed>>;

/// The more general of two systems, or Mixed<A, B> if neither can reach the other's memory.
template <template <class...> class Mixed, class A, class B>
auto common_system() {
  if constexpr (std::is_same_v<A, B> || std::is_same_v<B, any_system_tag>) {
    return type_identity<A>{};
  } else if constexpr (std::is_same_v<A, any_system_tag> || is_mixed_v<B>) {
    return type_identity<B>{};
  } else if constexpr (is_mixed_v<A>) {
    return type_identity<A>{};
  } else if constexpr (is_gpu_policy_v<A> != is_gpu_policy_v<B>) {
    return type_identity<Mixed<A, B>>{};
  } else {
    return type_identity<std::conditional_t<std::is_convertible_v<A, B>, B, A>>{};
  }
}

template <template <class...> class Mixed, class System, class... Rest>
struct combine_systems {
  using type = System;
};
template <template <class...> class Mixed, class A, class B, class... Rest>
struct combine_systems<Mixed, A, B, Rest...>
    : combine_systems<Mixed, typename decltype(detail::common_system<Mixed, A, B>())::type, Rest...> {};

template <class... Systems>
struct minimum_system : combine_systems<unrelated_systems, Systems...> {};
template <class... Systems>
using minimum_system_t = typename minimum_system<Systems...>::type;

template <class System>
using runnable_t = std::conditional_t<std::is_same_v<System, any_system_tag>, device_system_tag, System>;

template <class Arg>
using system_of_argument_t =
    typename std::conditional_t<is_iterator_v<Arg>, iterator_system<Arg>, type_identity<any_system_tag>>::type;

/// Whether a policy belongs to a CPU system. `seq` does not, since kernels use it too.
template <class Policy>
inline constexpr bool is_host_policy_v = std::is_base_of_v<system::cpp::execution_policy<Policy>, Policy>;

template <class Arg>
inline constexpr bool is_host_range_v = is_host_policy_v<system_of_argument_t<Arg>>;

template <class... Args>
using system_for_t = runnable_t<typename combine_systems<cross_system, system_of_argument_t<Args>...>::type>;

/// The policy for a call with these argument types. The first is an iterator; later ones that are not are ignored.
template <class First, class... Args>
IMPEL_HOST_DEVICE system_for_t<First, Args...> system_for() {
  return system_for_t<First, Args...>();
}

}  // namespace detail
IMPEL_NAMESPACE_END
