// Implements <impel/generate.hpp>.
#pragma once

#include "common/algorithm.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// A source that calls a generator for each element.
template <class Generator>
struct generated {
  Generator generator;

  IMPEL_DETAIL_EXEC_CHECK_DISABLE
  IMPEL_INLINE auto operator()(index /*i*/) const { return generator(); }
};

namespace generic {

template <class Policy, class Output, class Size, class Generator>
IMPEL_HOST_DEVICE Output generate_n(execution_policy<Policy>& policy, Output first, Size count, Generator generator) {
  const auto backend = detail::backend_for(policy);
  const index n = detail::length_of(count);
  auto next = detail::wrap<deduced>(backend, generator);
  primitives::map(backend, n, generated<decltype(next)>{next}, detail::lower(backend, first));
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
