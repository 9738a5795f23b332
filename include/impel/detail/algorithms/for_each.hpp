// Implements <impel/for_each.hpp>.
#pragma once

#include "common/algorithm.hpp"
#include "common/stored_count.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Test, class Body>
struct conditional_call {
  Test test;
  Body body;

  IMPEL_INLINE void operator()(index i) const {
    if (test(i)) body(i);
  }
};

namespace generic {

template <class Policy, class Input, class Size, class F>
IMPEL_HOST_DEVICE Input for_each_n(execution_policy<Policy>& policy, Input first, Size count, F f) {
  const auto backend = detail::backend_for(policy);
  const index n = detail::length_of(count);
  primitives::for_each_index(backend, n, detail::applied_once<void>(backend, f, first));
  return first + n;
}

/// The overload for a count in device memory. The host does not know the count, so it returns first + length.bound.
template <class Policy, class Input, class Count, class F>
IMPEL_HOST_DEVICE Input for_each_n(execution_policy<Policy>& policy, Input first, stored_count_t<Count> length, F f) {
  const auto backend = detail::backend_for(policy);
  const below_count<lowered_t<decltype(backend), Count>> is_present{detail::lower(backend, length.count)};
  const auto body = detail::applied_once<void>(backend, f, first);
  if constexpr (is_checking_v<decltype(backend)>) backend.check_lengths(length.bound, body, 0, discard{});
  primitives::for_each_index(backend, length.bound,
                             conditional_call<decltype(is_present), decltype(body)>{is_present, body});
  return first + length.bound;
}

template <class Policy, class Input, class F>
IMPEL_HOST_DEVICE Input for_each(execution_policy<Policy>& policy, Input first, Input last, F f) {
  generic::for_each_n(policy, first, last - first, f);
  return last;
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_ALGORITHM(for_each)
IMPEL_DETAIL_ALGORITHM(for_each_n)
IMPEL_NAMESPACE_END
