/// \file
/// Arithmetic progressions. Each term is computed on its own, in the type of `init` if there is one. To read such
/// numbers without storing them, use <impel/iterator/counting_iterator.hpp>.
///
/// - Defaults: `init` is 0, and `step` is 1.
/// - Preconditions: `init` and `step` have one type.
/// - Aliasing: there is only the output.
/// - Scratch: none.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// impel::device_vector<int> v(4);
/// impel::sequence(v.begin(), v.end(), 10, 5);
/// for (int x : v) std::cout << x << ' ';  // Prints: 10 15 20 25
/// ```
#pragma once

#include "detail/algorithms/sequence.hpp"
#include "tabulate.hpp"

IMPEL_NAMESPACE_BEGIN

/// Assigns i to element i.
template <class ForwardIt, class = detail::iterator_call<ForwardIt>>
IMPEL_HOST_DEVICE void
sequence(ForwardIt first, ForwardIt last) {
  detail::dispatch<detail::sequence_algorithm, detail::output<ForwardIt>>(detail::system_for<ForwardIt>(), first, last);
}

/// Assigns i to element i.
template <class Policy, class ForwardIt, class = detail::policy_call<Policy, ForwardIt>>
IMPEL_HOST_DEVICE void
sequence(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last) {
  detail::dispatch<detail::sequence_algorithm, detail::output<ForwardIt>>(policy, first, last);
}

/// Assigns init + i to element i.
template <class ForwardIt, class T, class = detail::iterator_call<ForwardIt>>
IMPEL_HOST_DEVICE void
sequence(ForwardIt first, ForwardIt last, T init) {
  detail::dispatch<detail::sequence_algorithm, detail::output<ForwardIt>>(detail::system_for<ForwardIt>(), first, last,
                                                                          init);
}

/// Assigns init + i to element i.
template <class Policy, class ForwardIt, class T, class = detail::policy_call<Policy, ForwardIt>>
IMPEL_HOST_DEVICE void
sequence(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, T init) {
  detail::dispatch<detail::sequence_algorithm, detail::output<ForwardIt>>(policy, first, last, init);
}

/// Assigns init + step * i to element i.
template <class ForwardIt, class T, class = detail::iterator_call<ForwardIt>>
IMPEL_HOST_DEVICE void
sequence(ForwardIt first, ForwardIt last, T init, T step) {
  detail::dispatch<detail::sequence_algorithm, detail::output<ForwardIt>>(detail::system_for<ForwardIt>(), first, last,
                                                                          init, step);
}

/// Assigns init + step * i to element i.
template <class Policy, class ForwardIt, class T, class = detail::policy_call<Policy, ForwardIt>>
IMPEL_HOST_DEVICE void
sequence(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, T init, T step) {
  detail::dispatch<detail::sequence_algorithm, detail::output<ForwardIt>>(policy, first, last, init, step);
}

IMPEL_NAMESPACE_END
