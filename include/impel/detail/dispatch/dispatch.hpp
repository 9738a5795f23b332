// From a public call to the one definition of its algorithm.
//
// An algorithm is written once, in detail::generic, over random-access iterators and with a policy as its first
// parameter. IMPEL_DETAIL_ALGORITHM(name) then publishes all its overloads, with and without a policy. They end in an
// unqualified call on the derived policy, so an overload for a user's own policy is found by argument-dependent lookup
// and, being the better match, wins over the library's.
#pragma once

#include <type_traits>
#include <utility>

#include "../memory/raw_reference_cast.hpp"
#include "../primitives/backend.hpp"
#include "../views/sequential_ranges.hpp"
#include "immediate.hpp"
#include "policy.hpp"
#include "select_system.hpp"
#if IMPEL_DETAIL_CHECKED
#include "../checked/backend.hpp"
#endif

IMPEL_NAMESPACE_BEGIN
namespace detail {

namespace checked {
template <class Base>
struct backend;
}  // namespace checked

template <class Policy>
using make_backend_t = decltype(std::declval<Policy&>().make_backend());

template <class Policy>
IMPEL_HOST_DEVICE auto backend_for(execution_policy<Policy>& policy) {
  if constexpr (is_detected_v<make_backend_t, Policy>) {
    return detail::derived_cast(policy).make_backend();
  } else if constexpr (is_checked && !(IMPEL_DETAIL_DEVICE_PASS && is_serial_policy_v<Policy>)) {
    return checked::backend<backend_t<Policy>>{detail::backend_of(detail::derived_cast(policy))};
  } else {
    return detail::backend_of(detail::derived_cast(policy));
  }
}

/// On a GPU, an algorithm has its stream's device current throughout, and ends with any error that its waits found.
template <class Algorithm, class Policy, class... Args>
decltype(auto) invoke_from_host(Policy& policy, Args&&... args) {
#if IMPEL_DETAIL_CHECKED
  const checked::algorithm_scope named(Algorithm::title);
#endif
  if constexpr (is_gpu_policy_v<Policy>) {
    using vendor = typename backend_t<Policy>::vendor;
    const auto options = detail::backend_for(policy);
    const gpu::device_scope<vendor> on_its_device(options.device);
    if (options.blocks()) gpu::refuse_under_capture<vendor>(options.stream);
    const gpu::error_scope<vendor> uninterrupted(options.stream, options.blocks());
    return Algorithm::call(policy, args...);
  } else {
    return Algorithm::call(policy, args...);
  }
}

/// For an algorithm that queues work before the step that gives its result.
template <class Backend>
IMPEL_HOST_DEVICE void expect_to_wait([[maybe_unused]] const Backend& backend) {
  if constexpr (Backend::is_gpu && !stores_result_v<Backend>)
    gpu::refuse_under_capture<typename Backend::vendor>(backend.stream);
}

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
#if IMPEL_DETAIL_CHECKED && !IMPEL_DETAIL_DEVICE_PASS
    const checked::algorithm_scope named(Algorithm::title);
#endif
#if IMPEL_DETAIL_NVCC && !IMPEL_DETAIL_DEVICE_PASS
    const exit_explanation explained(is_gpu_policy_v<Policy> ? nullptr : Algorithm::title);
#endif
    if constexpr (is_gpu_policy_v<Policy>) {
      static_assert((is_subscriptable_v<Ranges> && ...), "impel: an algorithm on a GPU needs random-access iterators");
      // Inside a kernel, a call on a GPU system runs in the calling thread.
      [[maybe_unused]] seq_t one_thread;
      IMPEL_DETAIL_RETURN_BY_SIDE(Algorithm::call(one_thread, args...),
                                  detail::invoke_from_host<Algorithm>(policy, args...));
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
// start. `Parameter` is `const Args&` for the caller's own copies, or they would bind better here than to a user's
// overload that takes a `const T&`.
#define IMPEL_DETAIL_DEFAULT_OVERLOAD(name, position, Parameter)                                                   \
  namespace detail::defaults {                                                                                     \
  struct name##_algorithm {                                                                                        \
    static constexpr const char* title = #name;                                                                    \
    static constexpr IMPEL_HOST_DEVICE std::size_t first_value([[maybe_unused]] std::size_t arity) {               \
      return position;                                                                                             \
    }                                                                                                              \
    IMPEL_DETAIL_EXEC_CHECK_DISABLE                                                                                \
    template <class... Args>                                                                                       \
    static IMPEL_HOST_DEVICE auto call(Args&&... args) -> decltype(generic::name(args...)) {                       \
      return generic::name(args...);                                                                               \
    }                                                                                                              \
  };                                                                                                               \
  template <class Policy, class... Args>                                                                           \
  IMPEL_HOST_DEVICE auto name(execution_policy<Policy>& policy, Parameter... args)                                 \
      -> IMPEL_DETAIL_RESULT(name, std::declval<Args&>()...) {                                                     \
    return invocation_of<name##_algorithm, Args...>::on(detail::derived_cast(policy), const_cast<Args&>(args)...); \
  }                                                                                                                \
  }

#define IMPEL_DETAIL_ALGORITHM(name) IMPEL_DETAIL_ALGORITHM_WITH_VALUE(name, arity)

// For an algorithm that takes an element's value, which may be a pointer and must not be mistaken for an iterator.
// `position` says where the first such argument is, not counting the policy; it may depend on `arity`.
#define IMPEL_DETAIL_ALGORITHM_WITH_VALUE(name, position)                                                            \
  IMPEL_DETAIL_DEFAULT_OVERLOAD(name, position, const Args&)                                                         \
  template <class Policy, class... Args, class = detail::host_callable_t<detail::is_host_policy_v<Policy>, Args...>> \
  IMPEL_HOST_DEVICE auto name(const detail::execution_policy_base<Policy>& policy, Args... args)                     \
      -> IMPEL_DETAIL_RESULT(name, detail::plain(args)...) {                                                         \
    using detail::defaults::name;                                                                                    \
    return name(detail::derived_cast(detail::strip_const(policy)), detail::plain(args)...);                          \
  }                                                                                                                  \
  template <class Iterator, class... Args, detail::require<detail::is_iterator_v<Iterator>> = 0,                     \
            class = detail::host_callable_t<detail::is_host_range_v<Iterator>, Iterator, Args...>>                   \
  IMPEL_HOST_DEVICE auto name(Iterator first, Args... args)                                                          \
      -> IMPEL_DETAIL_RESULT(name, first, detail::plain(args)...) {                                                  \
    using detail::defaults::name;                                                                                    \
    auto system = detail::invocation_of<detail::defaults::name##_algorithm, Iterator, Args...>::system();            \
    return name(system, first, detail::plain(args)...);                                                              \
  }

// For impel's own algorithms, which launch work and so are for host code.
#define IMPEL_DETAIL_HOST_CALL(name)             \
  namespace detail::defaults {                   \
  struct name##_algorithm {                      \
    static constexpr const char* title = #name;  \
    template <class... Args>                     \
    static decltype(auto) call(Args&&... args) { \
      return generic::name(args...);             \
    }                                            \
  };                                             \
  }

// Publishes one of those, with a policy.
#define IMPEL_DETAIL_HOST_ALGORITHM(name)                                           \
  IMPEL_DETAIL_HOST_CALL(name)                                                      \
  template <class Policy, class... Args>                                            \
  auto name(const detail::execution_policy_base<Policy>& policy, Args... args)      \
      -> IMPEL_DETAIL_RESULT(name, detail::plain(args)...) {                        \
    return detail::invoke_from_host<detail::defaults::name##_algorithm>(            \
        detail::derived_cast(detail::strip_const(policy)), detail::plain(args)...); \
  }

// The same, and the form that takes its system from its iterators.
#define IMPEL_DETAIL_HOST_RANGE_ALGORITHM(name)                                                         \
  IMPEL_DETAIL_HOST_ALGORITHM(name)                                                                     \
  template <class Iterator, class... Args, detail::require<detail::is_iterator_v<Iterator>> = 0>        \
  auto name(Iterator first, Args... args) -> IMPEL_DETAIL_RESULT(name, first, detail::plain(args)...) { \
    return impel::name(detail::system_for<Iterator, Args...>(), first, args...);                        \
  }
