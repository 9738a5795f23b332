/// \file
/// Splits of a range in two by a predicate. Every partition calls it once for each element, and is stable, so the
/// `stable_` names are the same algorithms.
///
/// - Defaults: the predicate tests the elements themselves. Given a stencil, which is a second range, it tests that
///   instead.
/// - Preconditions: each output has room for its part. partition_point needs a range that is partitioned.
/// - Aliasing: an output must not overlap the input.
/// - Scratch: in place, one copy of the range. The `_copy` forms take that of copy_if.
/// - Waiting: a call waits for its result, unless impel::into takes it.
///
/// ```cpp
/// using impel::placeholders::_1;
/// impel::device_vector<int> v = {1, 2, 3, 4, 5};
/// std::cout << impel::partition(v.begin(), v.end(), _1 % 2 == 0) - v.begin() << '\n';  // Prints: 2
/// for (int x : v) std::cout << x << ' ';                                               // Prints: 2 4 1 3 5
/// ```
#pragma once

#include "binary_search.hpp"
#include "detail/algorithms/partition.hpp"

IMPEL_NAMESPACE_BEGIN

/// Moves the elements for which `pred` is true to the front, and returns their end.
template <class ForwardIt, class Predicate, class = detail::iterator_call<ForwardIt, Predicate>>
IMPEL_HOST_DEVICE ForwardIt
partition(ForwardIt first, ForwardIt last, Predicate pred) {
  return detail::dispatch<detail::partition_algorithm, detail::output<ForwardIt>, detail::callable<Predicate, 1>>(
      detail::system_for<ForwardIt>(), first, last, pred);
}

/// Moves the elements for which `pred` is true to the front, and returns their end.
template <class Policy, class ForwardIt, class Predicate, class = detail::policy_call<Policy, ForwardIt, Predicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, ForwardIt>
partition(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, Predicate pred) {
  return detail::dispatch<detail::partition_algorithm, detail::output<ForwardIt>, detail::callable<Predicate, 1>>(
      policy, first, last, pred);
}

/// Moves element i to the front if pred(stencil[i]) is true, and returns the end of those.
template <class ForwardIt, class StencilIt, class Predicate,
          class = detail::iterator_call<ForwardIt, StencilIt, Predicate>>
IMPEL_HOST_DEVICE ForwardIt
partition(ForwardIt first, ForwardIt last, StencilIt stencil, Predicate pred) {
  return detail::dispatch<detail::partition_algorithm, detail::output<ForwardIt>, detail::input<StencilIt>,
                          detail::callable<Predicate, 1>>(detail::system_for<ForwardIt, StencilIt>(), first, last,
                                                          stencil, pred);
}

/// Moves element i to the front if pred(stencil[i]) is true, and returns the end of those.
template <class Policy, class ForwardIt, class StencilIt, class Predicate,
          class = detail::policy_call<Policy, ForwardIt, StencilIt, Predicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, ForwardIt>
partition(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, StencilIt stencil,
          Predicate pred) {
  return detail::dispatch<detail::partition_algorithm, detail::output<ForwardIt>, detail::input<StencilIt>,
                          detail::callable<Predicate, 1>>(policy, first, last, stencil, pred);
}

/// Copies each element to the output that `pred` chooses, and returns both ends.
template <class InputIt, class TrueOutputIt, class FalseOutputIt, class Predicate,
          class = detail::iterator_call<InputIt, TrueOutputIt, FalseOutputIt, Predicate>>
IMPEL_HOST_DEVICE pair<TrueOutputIt, FalseOutputIt>
partition_copy(InputIt first, InputIt last, TrueOutputIt out_true, FalseOutputIt out_false, Predicate pred) {
  return detail::dispatch<detail::partition_copy_algorithm, detail::input<InputIt>, detail::output<TrueOutputIt>,
                          detail::output<FalseOutputIt>, detail::callable<Predicate, 1>>(
      detail::system_for<InputIt, TrueOutputIt, FalseOutputIt>(), first, last, out_true, out_false, pred);
}

/// Copies each element to the output that `pred` chooses, and returns both ends.
template <class Policy, class InputIt, class TrueOutputIt, class FalseOutputIt, class Predicate,
          class = detail::policy_call<Policy, InputIt, TrueOutputIt, FalseOutputIt, Predicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<TrueOutputIt, FalseOutputIt>>
partition_copy(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, TrueOutputIt out_true,
               FalseOutputIt out_false, Predicate pred) {
  return detail::dispatch<detail::partition_copy_algorithm, detail::input<InputIt>, detail::output<TrueOutputIt>,
                          detail::output<FalseOutputIt>, detail::callable<Predicate, 1>>(policy, first, last, out_true,
                                                                                         out_false, pred);
}

/// Copies element i to the output that pred(stencil[i]) chooses, and returns both ends.
template <class InputIt, class StencilIt, class TrueOutputIt, class FalseOutputIt, class Predicate,
          class = detail::iterator_call<InputIt, StencilIt, TrueOutputIt, FalseOutputIt, Predicate>>
IMPEL_HOST_DEVICE pair<TrueOutputIt, FalseOutputIt>
partition_copy(InputIt first, InputIt last, StencilIt stencil, TrueOutputIt out_true, FalseOutputIt out_false,
               Predicate pred) {
  return detail::dispatch<detail::partition_copy_algorithm, detail::input<InputIt>, detail::input<StencilIt>,
                          detail::output<TrueOutputIt>, detail::output<FalseOutputIt>, detail::callable<Predicate, 1>>(
      detail::system_for<InputIt, StencilIt, TrueOutputIt, FalseOutputIt>(), first, last, stencil, out_true, out_false,
      pred);
}

/// Copies element i to the output that pred(stencil[i]) chooses, and returns both ends.
template <class Policy, class InputIt, class StencilIt, class TrueOutputIt, class FalseOutputIt, class Predicate,
          class = detail::policy_call<Policy, InputIt, StencilIt, TrueOutputIt, FalseOutputIt, Predicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<TrueOutputIt, FalseOutputIt>>
partition_copy(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, StencilIt stencil,
               TrueOutputIt out_true, FalseOutputIt out_false, Predicate pred) {
  return detail::dispatch<detail::partition_copy_algorithm, detail::input<InputIt>, detail::input<StencilIt>,
                          detail::output<TrueOutputIt>, detail::output<FalseOutputIt>, detail::callable<Predicate, 1>>(
      policy, first, last, stencil, out_true, out_false, pred);
}

/// Moves the elements for which `pred` is true to the front, in order, and returns their end.
template <class ForwardIt, class Predicate, class = detail::iterator_call<ForwardIt, Predicate>>
IMPEL_HOST_DEVICE ForwardIt
stable_partition(ForwardIt first, ForwardIt last, Predicate pred) {
  return detail::dispatch<detail::stable_partition_algorithm, detail::output<ForwardIt>,
                          detail::callable<Predicate, 1>>(detail::system_for<ForwardIt>(), first, last, pred);
}

/// Moves the elements for which `pred` is true to the front, in order, and returns their end.
template <class Policy, class ForwardIt, class Predicate, class = detail::policy_call<Policy, ForwardIt, Predicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, ForwardIt>
stable_partition(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, Predicate pred) {
  return detail::dispatch<detail::stable_partition_algorithm, detail::output<ForwardIt>,
                          detail::callable<Predicate, 1>>(policy, first, last, pred);
}

/// Moves element i to the front if pred(stencil[i]) is true, in order, and returns the end of those.
template <class ForwardIt, class StencilIt, class Predicate,
          class = detail::iterator_call<ForwardIt, StencilIt, Predicate>>
IMPEL_HOST_DEVICE ForwardIt
stable_partition(ForwardIt first, ForwardIt last, StencilIt stencil, Predicate pred) {
  return detail::dispatch<detail::stable_partition_algorithm, detail::output<ForwardIt>, detail::input<StencilIt>,
                          detail::callable<Predicate, 1>>(detail::system_for<ForwardIt, StencilIt>(), first, last,
                                                          stencil, pred);
}

/// Moves element i to the front if pred(stencil[i]) is true, in order, and returns the end of those.
template <class Policy, class ForwardIt, class StencilIt, class Predicate,
          class = detail::policy_call<Policy, ForwardIt, StencilIt, Predicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, ForwardIt>
stable_partition(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last,
                 StencilIt stencil, Predicate pred) {
  return detail::dispatch<detail::stable_partition_algorithm, detail::output<ForwardIt>, detail::input<StencilIt>,
                          detail::callable<Predicate, 1>>(policy, first, last, stencil, pred);
}

/// Copies each element to the output that `pred` chooses, in order, and returns both ends.
template <class InputIt, class TrueOutputIt, class FalseOutputIt, class Predicate,
          class = detail::iterator_call<InputIt, TrueOutputIt, FalseOutputIt, Predicate>>
IMPEL_HOST_DEVICE pair<TrueOutputIt, FalseOutputIt>
stable_partition_copy(InputIt first, InputIt last, TrueOutputIt out_true, FalseOutputIt out_false, Predicate pred) {
  return detail::dispatch<detail::stable_partition_copy_algorithm, detail::input<InputIt>, detail::output<TrueOutputIt>,
                          detail::output<FalseOutputIt>, detail::callable<Predicate, 1>>(
      detail::system_for<InputIt, TrueOutputIt, FalseOutputIt>(), first, last, out_true, out_false, pred);
}

/// Copies each element to the output that `pred` chooses, in order, and returns both ends.
template <class Policy, class InputIt, class TrueOutputIt, class FalseOutputIt, class Predicate,
          class = detail::policy_call<Policy, InputIt, TrueOutputIt, FalseOutputIt, Predicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<TrueOutputIt, FalseOutputIt>>
stable_partition_copy(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last,
                      TrueOutputIt out_true, FalseOutputIt out_false, Predicate pred) {
  return detail::dispatch<detail::stable_partition_copy_algorithm, detail::input<InputIt>, detail::output<TrueOutputIt>,
                          detail::output<FalseOutputIt>, detail::callable<Predicate, 1>>(policy, first, last, out_true,
                                                                                         out_false, pred);
}

/// Copies element i to the output that pred(stencil[i]) chooses, in order, and returns both ends.
template <class InputIt, class StencilIt, class TrueOutputIt, class FalseOutputIt, class Predicate,
          class = detail::iterator_call<InputIt, StencilIt, TrueOutputIt, FalseOutputIt, Predicate>>
IMPEL_HOST_DEVICE pair<TrueOutputIt, FalseOutputIt>
stable_partition_copy(InputIt first, InputIt last, StencilIt stencil, TrueOutputIt out_true, FalseOutputIt out_false,
                      Predicate pred) {
  return detail::dispatch<detail::stable_partition_copy_algorithm, detail::input<InputIt>, detail::input<StencilIt>,
                          detail::output<TrueOutputIt>, detail::output<FalseOutputIt>, detail::callable<Predicate, 1>>(
      detail::system_for<InputIt, StencilIt, TrueOutputIt, FalseOutputIt>(), first, last, stencil, out_true, out_false,
      pred);
}

/// Copies element i to the output that pred(stencil[i]) chooses, in order, and returns both ends.
template <class Policy, class InputIt, class StencilIt, class TrueOutputIt, class FalseOutputIt, class Predicate,
          class = detail::policy_call<Policy, InputIt, StencilIt, TrueOutputIt, FalseOutputIt, Predicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<TrueOutputIt, FalseOutputIt>>
stable_partition_copy(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last,
                      StencilIt stencil, TrueOutputIt out_true, FalseOutputIt out_false, Predicate pred) {
  return detail::dispatch<detail::stable_partition_copy_algorithm, detail::input<InputIt>, detail::input<StencilIt>,
                          detail::output<TrueOutputIt>, detail::output<FalseOutputIt>, detail::callable<Predicate, 1>>(
      policy, first, last, stencil, out_true, out_false, pred);
}

/// Returns whether all the elements for which `pred` is true come before the others.
template <class InputIt, class Predicate, class = detail::iterator_call<InputIt, Predicate>>
IMPEL_HOST_DEVICE bool
is_partitioned(InputIt first, InputIt last, Predicate pred) {
  return detail::dispatch<detail::is_partitioned_algorithm, detail::input<InputIt>, detail::callable<Predicate, 1>>(
      detail::system_for<InputIt>(), first, last, pred);
}

/// Returns whether all the elements for which `pred` is true come before the others.
template <class Policy, class InputIt, class Predicate, class = detail::policy_call<Policy, InputIt, Predicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, bool>
is_partitioned(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, Predicate pred) {
  return detail::dispatch<detail::is_partitioned_algorithm, detail::input<InputIt>, detail::callable<Predicate, 1>>(
      policy, first, last, pred);
}

/// Returns the first element of a partitioned range for which `pred` is false, by binary search.
template <class ForwardIt, class Predicate, class = detail::iterator_call<ForwardIt, Predicate>>
IMPEL_HOST_DEVICE ForwardIt
partition_point(ForwardIt first, ForwardIt last, Predicate pred) {
  return detail::dispatch<detail::partition_point_algorithm, detail::input<ForwardIt>, detail::callable<Predicate, 1>>(
      detail::system_for<ForwardIt>(), first, last, pred);
}

/// Returns the first element of a partitioned range for which `pred` is false, by binary search.
template <class Policy, class ForwardIt, class Predicate, class = detail::policy_call<Policy, ForwardIt, Predicate>>
IMPEL_HOST_DEVICE detail::result_t<Policy, ForwardIt>
partition_point(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, Predicate pred) {
  return detail::dispatch<detail::partition_point_algorithm, detail::input<ForwardIt>, detail::callable<Predicate, 1>>(
      policy, first, last, pred);
}

IMPEL_NAMESPACE_END
