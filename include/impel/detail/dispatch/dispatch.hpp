// From a public overload to the one definition of its algorithm.
//
// An algorithm is written once, in detail::generic (algorithms/), over random-access iterators and with a policy as its
// first parameter. Each public overload passes `dispatch` the algorithm (customization.hpp), what it needs of the
// arguments (requirements.hpp), and a policy.
#pragma once

#include <type_traits>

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
IMPEL_HOST_DEVICE decltype(auto) plain(Argument& argument) {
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
using plain_t = std::decay_t<decltype(detail::plain(std::declval<T&>()))>;

template <class Algorithm, class... Requirements, class Policy, class... Args>
IMPEL_HOST_DEVICE decltype(auto) dispatch(const execution_policy_base<Policy>& base, Args&... args) {
  [[maybe_unused]] Policy& policy = detail::derived_cast(detail::strip_const(base));
  if constexpr (!std::is_same_v<decltype(Algorithm::overload(policy, detail::plain(args)...)), not_overloaded>) {
    return Algorithm::overload(policy, detail::plain(args)...);
  } else if constexpr ((Requirements::holds && ...)) {
    return detail::invoke_algorithm<
        Algorithm, std::conditional_t<is_listed_iterator_v<Args, Requirements...>, Args, not_a_range>...>(
        policy, detail::plain(args)...);
  } else {
    return any_value{};  // a requirement has failed, and this keeps a second error from following
  }
}

/// The same for an algorithm that only host code can call.
template <class Algorithm, class... Requirements, class Policy, class... Args>
decltype(auto) dispatch_from_host(const execution_policy_base<Policy>& base, Args&... args) {
  if constexpr ((Requirements::holds && ...)) {
    return detail::invoke_from_host<Algorithm>(detail::derived_cast(detail::strip_const(base)), detail::plain(args)...);
  } else {
    return any_value{};
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
