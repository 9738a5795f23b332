// From a public call to the one definition of its algorithm.
//
// An algorithm is written once, in detail::generic, over random-access iterators and with a policy as its first
// parameter. IMPEL_DETAIL_ALGORITHM(name) then publishes all its overloads, with and without a policy. They end in an
// unqualified call on the derived policy, so an overload for a user's own policy is found by argument-dependent lookup
// and, being the better match, wins over the library's.
#pragma once

#include <type_traits>
#include <utility>

#include "../../../backends/seq/backend.hpp"
#include "policy.hpp"
#include "raw_reference_cast.hpp"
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

/// The policy for ranges that threads cannot share. A serial one stays, for the sake of its allocator.
template <class Policy>
IMPEL_HOST_DEVICE decltype(auto) on_one_thread(Policy& policy) {
  if constexpr (is_serial_policy_v<Policy> || is_gpu_policy_v<Policy> || is_mixed_v<Policy>) {
    return (policy);
  } else {
    return seq_t{};
  }
}
template <class From, class To>
IMPEL_HOST_DEVICE auto on_one_thread(cross_system<From, To>& /*systems*/) {
  return cross_system<std::conditional_t<is_gpu_policy_v<From>, From, seq_t>,
                      std::conditional_t<is_gpu_policy_v<To>, To, seq_t>>();
}

/// An argument such as vector[0] is read once, before the algorithm starts.
template <class Argument>
IMPEL_HOST_DEVICE decltype(auto) plain(Argument& argument) {
  if constexpr (is_wrapped_reference<Argument>::value) {
    return static_cast<std::remove_cv_t<typename Argument::value_type>>(argument);
  } else {
    return (argument);
  }
}

/// `Ranges` repeats the types of the arguments, with `not_a_range` for those that are no position in a range.
template <class Algorithm, class... Ranges>
struct invocation {
  static IMPEL_HOST_DEVICE auto system() { return detail::system_for<Ranges...>(); }

  template <class Policy, class... Args>
  static IMPEL_HOST_DEVICE decltype(auto) on(Policy& policy, Args&... args) {
    if constexpr (is_gpu_policy_v<Policy>) {
      static_assert((is_subscriptable_v<Ranges> && ...), "impel: an algorithm on a GPU needs random-access iterators");
      // Inside a kernel, a call on a GPU system runs in the calling thread.
      [[maybe_unused]] seq_t one_thread;
      IMPEL_DETAIL_RETURN_BY_SIDE(Algorithm::call(one_thread, args...), Algorithm::call(policy, args...));
    } else if constexpr (!(needs_one_thread_v<Ranges> || ...)) {
      return Algorithm::call(policy, args...);
    } else if constexpr (std::is_void_v<decltype(Algorithm::call(policy, args...))>) {
      Algorithm::call(detail::on_one_thread(policy), adapter_for<Ranges>().adapt(args)...);
    } else {
      return detail::unadapted(Algorithm::call(detail::on_one_thread(policy), adapter_for<Ranges>().adapt(args)...));
    }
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
using invocation_of = typename classify<Algorithm, std::index_sequence_for<Args...>, std::decay_t<Args>...>::type;

}  // namespace detail
IMPEL_NAMESPACE_END

// What a call returns, if a generic overload accepts it. Other calls must leave users' functions of that name alone.
#define IMPEL_DETAIL_RESULT(name, ...) \
  decltype(impel::detail::generic::name(std::declval<impel::detail::seq_t&>(), __VA_ARGS__))

// The overload that a policy gets unless it has its own. `position` says where among `arity` arguments the values
// start.
#define IMPEL_DETAIL_DEFAULT_OVERLOAD(name, position)                                                \
  namespace detail::defaults {                                                                       \
  struct name##_algorithm {                                                                          \
    static constexpr IMPEL_HOST_DEVICE std::size_t first_value([[maybe_unused]] std::size_t arity) { \
      return position;                                                                               \
    }                                                                                                \
    template <class... Args>                                                                         \
    static IMPEL_HOST_DEVICE auto call(Args&&... args) -> decltype(generic::name(args...)) {         \
      return generic::name(args...);                                                                 \
    }                                                                                                \
  };                                                                                                 \
  template <class Policy, class... Args>                                                             \
  IMPEL_HOST_DEVICE auto name(execution_policy<Policy>& policy, Args&&... args)                      \
      -> IMPEL_DETAIL_RESULT(name, args...) {                                                        \
    return invocation_of<name##_algorithm, Args...>::on(detail::derived_cast(policy), args...);      \
  }                                                                                                  \
  }

#define IMPEL_DETAIL_ALGORITHM(name) IMPEL_DETAIL_ALGORITHM_WITH_VALUE(name, arity)

// For an algorithm that takes an element's value, which may be a pointer and must not be mistaken for an iterator.
// `position` says where the first such argument is, not counting the policy; it may depend on `arity`.
#define IMPEL_DETAIL_ALGORITHM_WITH_VALUE(name, position)                                                 \
  IMPEL_DETAIL_DEFAULT_OVERLOAD(name, position)                                                           \
  template <class Policy, class... Args>                                                                  \
  IMPEL_HOST_DEVICE auto name(const detail::execution_policy_base<Policy>& policy, Args... args)          \
      -> IMPEL_DETAIL_RESULT(name, detail::plain(args)...) {                                              \
    using detail::defaults::name;                                                                         \
    return name(detail::derived_cast(detail::strip_const(policy)), detail::plain(args)...);               \
  }                                                                                                       \
  template <class Iterator, class... Args, detail::require<detail::is_iterator_v<Iterator>> = 0>          \
  IMPEL_HOST_DEVICE auto name(Iterator first, Args... args)                                               \
      -> IMPEL_DETAIL_RESULT(name, first, detail::plain(args)...) {                                       \
    using detail::defaults::name;                                                                         \
    auto system = detail::invocation_of<detail::defaults::name##_algorithm, Iterator, Args...>::system(); \
    return name(system, first, detail::plain(args)...);                                                   \
  }
