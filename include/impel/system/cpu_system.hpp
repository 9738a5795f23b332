// The names that every CPU system has.
#pragma once

#include "../detail/policy.hpp"
#include "memory_names.hpp"

/// Defines tag, execution_policy, par and par_nosync in system::name, and makes them visible in impel::name.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define IMPEL_DETAIL_CPU_SYSTEM(name, Parent)                                                                   \
  namespace system::name {                                                                                      \
  struct tag;                                                                                                   \
  template <class Derived>                                                                                      \
  struct execution_policy : impel::detail::system_policy<tag, backend, Parent<Derived>> {};                     \
  struct tag : execution_policy<tag> {};                                                                        \
  struct par_t : execution_policy<par_t>, impel::detail::allocator_aware_execution_policy<execution_policy> {}; \
  IMPEL_DETAIL_CONSTANT par_t par{};                                                                            \
  IMPEL_DETAIL_CONSTANT par_t par_nosync{};                                                                     \
  IMPEL_DETAIL_MEMORY_NAMES                                                                                     \
  namespace detail {                                                                                            \
  using name::execution_policy;                                                                                 \
  using name::par_t;                                                                                            \
  using name::tag;                                                                                              \
  }                                                                                                             \
  }                                                                                                             \
  namespace name {                                                                                              \
  using namespace system::name;                                                                                 \
  }
// NOLINTEND(bugprone-macro-parentheses)
