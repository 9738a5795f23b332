/// \file
/// Random permutations. The order depends only on the length and on the state of `engine`, which advances, so it is the
/// same on every backend.
///
/// - Defaults: none.
/// - Preconditions: the output of shuffle_copy is as long as the input.
/// - Aliasing: that output must not overlap the input.
/// - Scratch: one copy of the range for shuffle, and none for shuffle_copy.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// impel::device_vector<int> cards = {1, 2, 3, 4, 5};
/// impel::shuffle(cards.begin(), cards.end(), impel::philox4x32(42));
/// for (int x : cards) std::cout << x << ' ';  // Prints: 1 3 4 5 2
/// ```
#pragma once

#include "detail/algorithms/shuffle.hpp"

IMPEL_NAMESPACE_BEGIN

/// Puts the elements in a random order.
template <class RandomIt, class Engine, class = detail::iterator_call<RandomIt>>
IMPEL_HOST_DEVICE void
shuffle(RandomIt first, RandomIt last, Engine&& engine) {
  detail::dispatch<detail::shuffle_algorithm, detail::output<RandomIt>>(detail::system_for<RandomIt>(), first, last,
                                                                        engine);
}

/// Puts the elements in a random order.
template <class Policy, class RandomIt, class Engine, class = detail::policy_call<Policy, RandomIt>>
IMPEL_HOST_DEVICE void
shuffle(const detail::execution_policy_base<Policy>& policy, RandomIt first, RandomIt last, Engine&& engine) {
  detail::dispatch<detail::shuffle_algorithm, detail::output<RandomIt>>(policy, first, last, engine);
}

/// Writes the elements in a random order to an output that does not overlap them.
template <class RandomIt, class OutputIt, class Engine, class = detail::iterator_call<RandomIt, OutputIt>>
IMPEL_HOST_DEVICE void
shuffle_copy(RandomIt first, RandomIt last, OutputIt result, Engine&& engine) {
  detail::dispatch<detail::shuffle_copy_algorithm, detail::input<RandomIt>, detail::output<OutputIt>>(
      detail::system_for<RandomIt, OutputIt>(), first, last, result, engine);
}

/// Writes the elements in a random order to an output that does not overlap them.
template <class Policy, class RandomIt, class OutputIt, class Engine,
          class = detail::policy_call<Policy, RandomIt, OutputIt>>
IMPEL_HOST_DEVICE void
shuffle_copy(const detail::execution_policy_base<Policy>& policy, RandomIt first, RandomIt last, OutputIt result,
             Engine&& engine) {
  detail::dispatch<detail::shuffle_copy_algorithm, detail::input<RandomIt>, detail::output<OutputIt>>(
      policy, first, last, result, engine);
}

IMPEL_NAMESPACE_END
