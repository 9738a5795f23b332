/// \file
/// A sum whose bits depend only on which numbers are added. They do not depend on the order, the backend, or how MPI
/// ranks share the numbers (<impel/mpi.hpp>). It reads each element once.
///
/// The error of m terms, of which `init` is one, is at most half a unit in the last place plus m * 2^-44 times the
/// greatest term, or m * 2^-80 for double. Infinities, NaN and zeros behave as in <impel/scatter_reduce.hpp>.
///
/// - Defaults: `init` is T(0).
/// - Preconditions: the elements are added in the type of `init + element`, which must be float, double or an integer.
/// - Aliasing: the input is only read.
/// - Scratch: that of a reduction.
/// - Waiting: a call waits for its result, unless impel::into takes it.
///
/// ```cpp
/// impel::device_vector<float> v = {1e8F, 1, -1e8F, 1};
/// std::cout << impel::reproducible_reduce(v.begin(), v.end());  // Prints: 2
/// ```
#pragma once

#include "detail/algorithms/reproducible_reduce.hpp"

IMPEL_NAMESPACE_BEGIN

/// Returns the sum of `init` and the elements.
template <class Policy, class InputIt, class T = iterator_value_t<InputIt>,
          class = detail::policy_call<Policy, InputIt>>
detail::result_t<Policy, detail::decayed_t<T>>
reproducible_reduce(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last,
                    T init = detail::zero<T>()) {
  return detail::dispatch_from_host<detail::reproducible_reduce_algorithm, detail::input<InputIt>>(policy, first, last,
                                                                                                   init);
}

/// Returns the sum of `init` and the elements.
template <class InputIt, class T = iterator_value_t<InputIt>, class = detail::iterator_call<InputIt>>
detail::decayed_t<T>
reproducible_reduce(InputIt first, InputIt last, T init = detail::zero<T>()) {
  return impel::reproducible_reduce(detail::system_for<InputIt>(), first, last, init);
}

IMPEL_NAMESPACE_END
