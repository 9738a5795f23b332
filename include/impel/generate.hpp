/// \file
/// Assignment of a generator's results. For a value that depends on the position, see <impel/tabulate.hpp>.
///
/// - Defaults: none.
/// - Preconditions: a parallel backend calls copies of the generator, or one from several threads, so a generator with
///   state belongs on `seq`, or on a host that has one thread, as it does by default.
/// - Aliasing: the generator must not read the range.
/// - Scratch: none.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// impel::host_vector<int> v(3);
/// impel::generate(v.begin(), v.end(), [power = 1]() mutable { return power *= 2; });
/// for (int x : v) std::cout << x << ' ';  // Prints: 2 4 8
/// ```
#pragma once

#include "detail/algorithms/generate.hpp"

IMPEL_NAMESPACE_BEGIN

/// Assigns generator() to every element.
template <class ForwardIt, class Generator, class = detail::iterator_call<ForwardIt, Generator>>
IMPEL_HOST_DEVICE void
generate(ForwardIt first, ForwardIt last, Generator generator) {
  detail::dispatch<detail::generate_algorithm, detail::output<ForwardIt>, detail::callable<Generator, 0>>(
      detail::system_for<ForwardIt>(), first, last, generator);
}

/// Assigns generator() to every element.
template <class Policy, class ForwardIt, class Generator, class = detail::policy_call<Policy, ForwardIt, Generator>>
IMPEL_HOST_DEVICE void
generate(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, Generator generator) {
  detail::dispatch<detail::generate_algorithm, detail::output<ForwardIt>, detail::callable<Generator, 0>>(
      policy, first, last, generator);
}

/// Assigns generator() to `n` elements, and returns their end.
template <class OutputIt, class Size, class Generator, class = detail::iterator_call<OutputIt, Generator>>
IMPEL_HOST_DEVICE OutputIt
generate_n(OutputIt first, Size n, Generator generator) {
  return detail::dispatch<detail::generate_n_algorithm, detail::output<OutputIt>, detail::callable<Generator, 0>>(
      detail::system_for<OutputIt>(), first, n, generator);
}

/// Assigns generator() to `n` elements, and returns their end.
template <class Policy, class OutputIt, class Size, class Generator,
          class = detail::policy_call<Policy, OutputIt, Generator>>
IMPEL_HOST_DEVICE OutputIt
generate_n(const detail::execution_policy_base<Policy>& policy, OutputIt first, Size n, Generator generator) {
  return detail::dispatch<detail::generate_n_algorithm, detail::output<OutputIt>, detail::callable<Generator, 0>>(
      policy, first, n, generator);
}

IMPEL_NAMESPACE_END
