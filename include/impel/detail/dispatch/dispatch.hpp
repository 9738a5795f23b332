// From a public overload to the one definition of its algorithm.
//
// An algorithm is written once, in detail::generic (algorithms/), over random-access iterators and with a policy as its
// first parameter. Each public overload passes `dispatch` the algorithm (customization.hpp), what it needs of the
// arguments (requirements.hpp), and a policy.
#pragma once

#include <type_traits>

// An error shows the path by which a header was first reached, so the lowest layer comes first.
#include "../primitives/views.hpp"

#include "../../compat/libcudacxx_iterators.hpp"
#include "../memory/raw_reference_cast.hpp"
#include "customization.hpp"
#include "immediate.hpp"
#include "invoke.hpp"
#include "requirements.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

// ---- The last template argument of a public overload. It lists the types of the call's iterators and functors, so
// that nvcc can refuse a device-only functor on the host, which it does only in a signature (base/host_check.hpp).

template <class Policy, class... Args>
using policy_call = host_callable_t<is_host_policy_v<Policy>, Args...>;

/// An overload without a policy also needs an iterator first, and so leaves a user's other functions of its name alone.
template <class Iterator, class... Args>
using iterator_call =
    std::enable_if_t<is_iterator_v<Iterator>, host_callable_t<is_host_range_v<Iterator>, Iterator, Args...>>;

/// An argument as the algorithm sees it. An element such as vector[0] is read once, and a string literal is a pointer.
template <class Argument>
IMPEL_HOST_DEVICE decltype(auto) decay_argument(Argument& argument) {
  if constexpr (is_wrapped_reference<Argument>::value) {
    return static_cast<std::remove_cv_t<typename Argument::value_type>>(argument);
  } else if constexpr (std::is_array_v<Argument> || std::is_function_v<Argument>) {
    return static_cast<std::decay_t<Argument>>(argument);
  } else {
    return (argument);
  }
}

/// T, unless that is a reference to an element of device memory: then the element's type.
template <class T>
using decayed_t = std::decay_t<decltype(detail::decay_argument(std::declval<T&>()))>;

/// Whether a policy is impel::into(...), whose calls store their results. If so, it has `invoke` (into_policy.hpp).
template <class Policy>
struct result_storing : std::false_type {};

/// What an algorithm returns under a policy: its result, or nothing under impel::into.
template <class Policy, class Result>
using result_t = std::conditional_t<result_storing<Policy>::value, void, Result>;

/// Calls an algorithm that only host code can call.
template <class Algorithm, class... Requirements, class Policy, class... Args>
decltype(auto) dispatch_from_host(const execution_policy_base<Policy>& base, Args&... args) {
  [[maybe_unused]] Policy& policy = detail::derived_cast(detail::strip_const(base));
  if constexpr (!(Requirements::holds && ...)) {
    return result_t<Policy, any_value>();  // a requirement has failed, and this keeps a second error from following
  } else if constexpr (result_storing<Policy>::value) {
    return result_storing<Policy>::template invoke<Algorithm>(policy, detail::decay_argument(args)...);
  } else {
    return detail::invoke_from_host<Algorithm>(policy, detail::decay_argument(args)...);
  }
}

/// Calls one of Thrust's algorithms, or the user's overload of it.
IMPEL_DETAIL_EXEC_CHECK_DISABLE
template <class Algorithm, class... Requirements, class Policy, class... Args>
IMPEL_HOST_DEVICE decltype(auto) dispatch(const execution_policy_base<Policy>& base, Args&... args) {
  [[maybe_unused]] Policy& policy = detail::derived_cast(detail::strip_const(base));
  if constexpr (result_storing<Policy>::value) {
    return detail::dispatch_from_host<Algorithm, Requirements...>(base, args...);
  } else if constexpr (!std::is_same_v<decltype(Algorithm::overload(policy, detail::decay_argument(args)...)),
                                       not_overloaded>) {
    return Algorithm::overload(policy, detail::decay_argument(args)...);
  } else if constexpr ((Requirements::holds && ...)) {
    return detail::invoke_algorithm<Algorithm, range_or_not_t<Args, Requirements...>...>(
        policy, detail::decay_argument(args)...);
  } else {
    return any_value();
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
