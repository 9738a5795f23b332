// The names that every CPU system has.
#pragma once

#include "../detail/dispatch/policy.hpp"
#include "memory_names.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Capped, class Policy>
Policy
with_cap_of([[maybe_unused]] const Capped& capped, Policy policy) {
  if constexpr (is_detected_v<most_threads_t, Capped>) policy.most_threads = capped.most_threads;
  return policy;
}

}  // namespace detail
IMPEL_NAMESPACE_END

/// Defines tag, execution_policy, par and par_nosync in system::name, and makes them visible in impel::name.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define IMPEL_DETAIL_CPU_SYSTEM(name, Parent)                                                                      \
  namespace system::name {                                                                                         \
  struct tag;                                                                                                      \
  template <class Derived>                                                                                         \
  struct execution_policy : impel::detail::system_policy<tag, backend, Parent<Derived>> {};                        \
  struct tag : execution_policy<tag> {};                                                                           \
  struct par_t : execution_policy<par_t> {                                                                         \
    template <class Allocator>                                                                                     \
    auto operator()(Allocator&& allocator) const {                                                                 \
      return impel::detail::with_cap_of(*this,                                                                     \
                                        impel::detail::allocator_aware_execution_policy<name::execution_policy>()( \
                                            static_cast<Allocator&&>(allocator)));                                 \
    }                                                                                                              \
  };                                                                                                               \
  IMPEL_DETAIL_CONSTANT par_t par{};                                                                               \
  IMPEL_DETAIL_CONSTANT par_t par_nosync{};                                                                        \
  IMPEL_DETAIL_MEMORY_NAMES                                                                                        \
  namespace detail {                                                                                               \
  using name::execution_policy;                                                                                    \
  using name::par_t;                                                                                               \
  using name::tag;                                                                                                 \
  }                                                                                                                \
  }                                                                                                                \
  namespace name {                                                                                                 \
  using namespace system::name;                                                                                    \
  }
// NOLINTEND(bugprone-macro-parentheses)
