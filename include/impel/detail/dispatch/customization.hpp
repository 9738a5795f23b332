// The types that stand for algorithms in dispatch.hpp, and the lookup of users' overloads.
//
// As in Thrust, a user may overload an algorithm for a policy of their own, in that policy's namespace. An unqualified
// call finds the overload by argument-dependent lookup, and prefers it to the declaration that the macro below makes.
#pragma once

#include "policy_base.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The result type of that unqualified call, if the user has no overload.
struct not_overloaded {};

}  // namespace detail
IMPEL_NAMESPACE_END

/// Defines detail::name_algorithm. Its `call` is the function `definition` of detail::generic.
#define IMPEL_DETAIL_ALGORITHM_AS(name, definition)                                                \
  namespace detail::customization {                                                                \
  template <class Policy, class... Args>                                                           \
  not_overloaded name(execution_policy<Policy>&, const Args&...);                                  \
  struct name##_algorithm {                                                                        \
    static constexpr const char* title = #name;                                                    \
    IMPEL_DETAIL_EXEC_CHECK_DISABLE                                                                \
    template <class... Args>                                                                       \
    static IMPEL_HOST_DEVICE auto overload(Args&&... args) -> decltype(name(args...)) {            \
      return name(args...);                                                                        \
    }                                                                                              \
    IMPEL_DETAIL_EXEC_CHECK_DISABLE                                                                \
    template <class... Args>                                                                       \
    static IMPEL_HOST_DEVICE auto call(Args&&... args) -> decltype(generic::definition(args...)) { \
      return generic::definition(args...);                                                         \
    }                                                                                              \
  };                                                                                               \
  }                                                                                                \
  namespace detail {                                                                               \
  using customization::name##_algorithm;                                                           \
  }

#define IMPEL_DETAIL_ALGORITHM(name) IMPEL_DETAIL_ALGORITHM_AS(name, name)

/// The same for an algorithm that Thrust lacks. Those are for host code, and users do not overload them.
#define IMPEL_DETAIL_HOST_ALGORITHM(name)        \
  namespace detail {                             \
  struct name##_algorithm {                      \
    static constexpr const char* title = #name;  \
    template <class... Args>                     \
    static decltype(auto) call(Args&&... args) { \
      return generic::name(args...);             \
    }                                            \
  };                                             \
  }
