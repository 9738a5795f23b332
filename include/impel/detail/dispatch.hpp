// From a public call to the one definition of its algorithm.
//
// An algorithm is written once, in detail::generic, over random-access iterators and with a policy as its first
// parameter. IMPEL_ALGORITHM(name) then publishes all its overloads, with and without a policy. The call on the derived
// policy is unqualified, so an overload for a user's own policy is found by argument-dependent lookup and, being the
// better match, wins.
#pragma once

#include <type_traits>
#include <utility>

#include "../../../backends/seq/backend.hpp"
#include "policy.hpp"
#include "select_system.hpp"
#include "sequential_ranges.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Policy>
IMPEL_HOST_DEVICE auto backend_for(execution_policy<Policy>& policy) {
  return detail::backend_of(detail::derived_cast(policy));
}

template <class Backend>
inline constexpr bool is_serial_v = std::is_same_v<std::decay_t<Backend>, seq::backend>;

/// Whether a call is compiled for one thread of a kernel, which has no scratch memory.
template <class Backend>
inline constexpr bool runs_in_kernel_v = IMPEL_DETAIL_DEVICE_PASS && is_serial_v<Backend>;

template <class From, class To>
IMPEL_HOST_DEVICE cross_system<From, To>& on_one_thread(cross_system<From, To>& policy) {
  return policy;
}
template <class Policy>
IMPEL_HOST_DEVICE decltype(auto) on_one_thread(Policy& policy) {
  if constexpr (is_serial_v<decltype(detail::backend_for(policy))>) {
    return (policy);
  } else {
    return seq_t{};
  }
}

/// `Ranges` repeats the types of the arguments, with `not_a_range` for those that are no position in a range.
template <class Algorithm, class... Ranges>
struct invocation {
  template <class Policy, class... Args>
  static IMPEL_HOST_DEVICE decltype(auto) on(Policy& policy, Args&... args) {
    if constexpr (is_gpu_policy_v<Policy>) {
      static_assert((is_subscriptable_v<Ranges> && ...), "impel: an algorithm on a GPU needs random-access iterators");
      // Inside a kernel, a call on a GPU system runs in the calling thread.
      [[maybe_unused]] seq_t one_thread;
      IMPEL_DETAIL_RETURN_BY_SIDE(Algorithm::call(one_thread, args...), Algorithm::call(policy, args...));
    } else if constexpr (!(needs_one_thread_v<Ranges> || ...)) {
      return Algorithm::call(policy, args...);
    } else if constexpr (std::is_void_v<decltype(Algorithm::call(detail::on_one_thread(policy),
                                                                 adapter_for<Ranges>().adapt(args)...))>) {
      Algorithm::call(detail::on_one_thread(policy), adapter_for<Ranges>().adapt(args)...);
    } else {
      return detail::unadapted(Algorithm::call(detail::on_one_thread(policy), adapter_for<Ranges>().adapt(args)...));
    }
  }

  template <class... Args>
  static IMPEL_HOST_DEVICE decltype(auto) on_their_system(Args&... args) {
    auto system = detail::system_for<Ranges...>();
    return on(system, args...);
  }
};

template <class Algorithm, class Positions, class... Args>
struct classify;
template <class Algorithm, std::size_t... Positions, class... Args>
struct classify<Algorithm, std::index_sequence<Positions...>, Args...> {
  static constexpr std::size_t first_value = Algorithm::first_value(sizeof...(Args));
  using type =
      invocation<Algorithm, std::conditional_t<(Positions < first_value) && is_iterator_v<Args>, Args, not_a_range>...>;
};
template <class Algorithm, class... Args>
using invocation_of = typename classify<Algorithm, std::index_sequence_for<Args...>, Args...>::type;

}  // namespace detail
IMPEL_NAMESPACE_END

// In namespace detail: the unqualified call, and where among `arity` arguments the values start.
#define IMPEL_DETAIL_DISPATCHER(name, position) \
  namespace algorithms { \
  struct name##_algorithm { \
    static constexpr IMPEL_HOST_DEVICE std::size_t first_value([[maybe_unused]] std::size_t arity) { return position; } \
    template <class... Args> \
    static IMPEL_HOST_DEVICE decltype(auto) call(Args&&... args) { \
      using generic::name; \
      return name(args...); \
    } \
  }; \
  }

#define IMPEL_ALGORITHM(name) IMPEL_ALGORITHM_WITH_VALUE(name, arity)

// For an algorithm that takes an element's value, which may be a pointer and must not be mistaken for an iterator.
// `position` says where the first such argument is, not counting the policy; it may depend on `arity`.
//
// Arguments pass by value, as iterators, counts and functors do in Thrust's signatures. The return types limit the
// overloads to calls that a generic one accepts, so users' functions of the same name are safe.
#define IMPEL_ALGORITHM_WITH_VALUE(name, position)                                                                   \
  namespace detail { \
  IMPEL_DETAIL_DISPATCHER(name, position) \
  } \
  template <class Policy, class... Args>                                                                             \
  IMPEL_HOST_DEVICE auto name(const detail::execution_policy_base<Policy>& policy, Args... args)                     \
      -> decltype(detail::generic::name(std::declval<detail::seq_t&>(), args...)) {                                  \
    return detail::invocation_of<detail::algorithms::name##_algorithm, Args...>::on(                                 \
        detail::derived_cast(detail::strip_const(policy)), args...);                                                 \
  }                                                                                                                  \
  template <class Iterator, class... Args, std::enable_if_t<detail::is_iterator_v<Iterator>, int> = 0>               \
  IMPEL_HOST_DEVICE auto name(Iterator first, Args... args)                                                          \
      -> decltype(detail::generic::name(std::declval<detail::seq_t&>(), first, args...)) {                           \
    return detail::invocation_of<detail::algorithms::name##_algorithm, Iterator, Args...>::on_their_system(first,    \
                                                                                                           args...); \
  }
