// Implements <impel/generate.hpp>.
#pragma once

#include "common/algorithm.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <bool InKernel, class Generator, class Sink>
struct store_generated {
  Generator generator;
  Sink sink;

  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  IMPEL_INLINE void operator()(index i) const {
    IMPEL_DETAIL_DEVICE_CHECK(InKernel, store<Sink, decltype(generator())>);
    sink(i, generator());
  }
};

namespace generic {

template <class Policy, class Output, class Size, class Generator>
IMPEL_HOST_DEVICE Output generate_n(execution_policy<Policy>& policy, Output first, Size count, Generator generator) {
  const auto backend = detail::backend_for(policy);
  const index n = detail::length_of(count);
  const auto next = detail::wrap<deduced>(backend, generator);
  const auto sink = detail::lower(backend, first);
  primitives::for_each_index(backend, n,
                             store_generated<device_check::applies_to_v<std::decay_t<decltype(backend)>>,
                                             std::decay_t<decltype(next)>, std::decay_t<decltype(sink)>>{next, sink});
  return first + n;
}

template <class Policy, class Output, class Generator>
IMPEL_HOST_DEVICE void generate(execution_policy<Policy>& policy, Output first, Output last, Generator generator) {
  generic::generate_n(policy, first, last - first, generator);
}

}  // namespace generic
}  // namespace detail

IMPEL_DETAIL_ALGORITHM(generate)
IMPEL_DETAIL_ALGORITHM(generate_n)
IMPEL_NAMESPACE_END
