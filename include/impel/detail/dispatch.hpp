// From a public call to the one definition of its algorithm.
//
// An algorithm is written once, in detail::generic, with a policy as its first parameter. IMPEL_ALGORITHM(name) then
// publishes all its overloads, with and without a policy. The call on the derived policy is unqualified, so an overload
// for a user's own policy is found by argument-dependent lookup and, being the better match, wins.
#pragma once

#include <type_traits>
#include <utility>

#include "../../../backends/base/config.hpp"
#include "policy.hpp"
#include "select_system.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Inside a kernel, a call on a GPU system runs in the calling thread.
template <class Call, class Policy, class... Args>
IMPEL_HOST_DEVICE decltype(auto) dispatch(Policy& policy, Args&... args) {
  if constexpr (is_gpu_policy_v<Policy>) {
    [[maybe_unused]] seq_t one_thread;
    IMPEL_DETAIL_RETURN_BY_SIDE(Call::on(one_thread, args...), Call::on(policy, args...));
  } else {
    return Call::on(policy, args...);
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END

// Arguments pass by value, as iterators, counts and functors do in Thrust's signatures. The return types take part in
// overload resolution only for calls that a generic overload accepts, so users' functions of the same name are safe.
#define IMPEL_ALGORITHM(name)                                                                                   \
  namespace detail::calls {                                                                                     \
  struct name##_call {                                                                                          \
    template <class... Args>                                                                                    \
    static IMPEL_HOST_DEVICE decltype(auto) on(Args&... args) {                                                 \
      using generic::name;                                                                                      \
      return name(args...);                                                                                     \
    }                                                                                                           \
  };                                                                                                            \
  }                                                                                                             \
  template <class Policy, class... Args>                                                                        \
  IMPEL_HOST_DEVICE auto name(const detail::execution_policy_base<Policy>& policy, Args... args)                \
      ->decltype(detail::generic::name(std::declval<Policy&>(), args...)) {                                     \
    return detail::dispatch<detail::calls::name##_call>(detail::derived_cast(detail::strip_const(policy)),      \
                                                        args...);                                               \
  }                                                                                                             \
  template <class Iterator, class... Args, std::enable_if_t<detail::is_iterator_v<Iterator>, int> = 0>          \
  auto name(Iterator first, Args... args)                                                                       \
      ->decltype(detail::generic::name(std::declval<detail::seq_t&>(), first, args...)) {                       \
    auto system = detail::system_for<Iterator, Args...>();                                                      \
    return detail::calls::name##_call::on(system, first, args...);                                              \
  }
