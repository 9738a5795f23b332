/// \file
/// Elementwise functions of one range x, or of two ranges x and y. Each returns the end of the output. The `_if` forms
/// leave the other positions of the output as they were.
///
/// - Defaults: an `_if` form tests the elements themselves. Given a stencil, which is one more range, it tests that
///   instead.
/// - Preconditions: every other range is at least as long as the first. The calls may happen in any order.
/// - Aliasing: the output may start where an input does, and must not overlap it otherwise.
/// - Scratch: none.
/// - Waiting: a call can be queued.
///
/// ```cpp
/// using namespace impel::placeholders;
/// impel::device_vector<float> x = {1, 2, 3}, y = {10, 10, 10};
/// impel::transform(x.begin(), x.end(), y.begin(), y.begin(), 2.0F * _1 + _2);
/// for (float sum : y) std::cout << sum << ' ';  // Prints: 12 14 16
/// ```
#pragma once

#include "detail/algorithms/transform.hpp"

IMPEL_NAMESPACE_BEGIN

/// Writes op(x[i]) at each position.
template <class InputIt, class OutputIt, class UnaryOp, class = detail::iterator_call<InputIt, OutputIt, UnaryOp>>
IMPEL_HOST_DEVICE OutputIt
transform(InputIt first, InputIt last, OutputIt result, UnaryOp op) {
  return detail::dispatch<detail::transform_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<UnaryOp, 1>>(detail::system_for<InputIt, OutputIt>(), first, last, result,
                                                        op);
}

/// Writes op(x[i]) at each position.
template <class Policy, class InputIt, class OutputIt, class UnaryOp,
          class = detail::policy_call<Policy, InputIt, OutputIt, UnaryOp>>
IMPEL_HOST_DEVICE OutputIt
transform(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, OutputIt result,
          UnaryOp op) {
  return detail::dispatch<detail::transform_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<UnaryOp, 1>>(policy, first, last, result, op);
}

/// Writes op(x[i], y[i]) at each position.
template <class InputIt1, class InputIt2, class OutputIt, class BinaryOp,
          class = detail::iterator_call<InputIt1, InputIt2, OutputIt, BinaryOp>>
IMPEL_HOST_DEVICE OutputIt
transform(InputIt1 first1, InputIt1 last1, InputIt2 first2, OutputIt result, BinaryOp op) {
  return detail::dispatch<detail::transform_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::output<OutputIt>, detail::callable<BinaryOp, 2>>(
      detail::system_for<InputIt1, InputIt2, OutputIt>(), first1, last1, first2, result, op);
}

/// Writes op(x[i], y[i]) at each position.
template <class Policy, class InputIt1, class InputIt2, class OutputIt, class BinaryOp,
          class = detail::policy_call<Policy, InputIt1, InputIt2, OutputIt, BinaryOp>>
IMPEL_HOST_DEVICE OutputIt
transform(const detail::execution_policy_base<Policy>& policy, InputIt1 first1, InputIt1 last1, InputIt2 first2,
          OutputIt result, BinaryOp op) {
  return detail::dispatch<detail::transform_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::output<OutputIt>, detail::callable<BinaryOp, 2>>(policy, first1, last1, first2,
                                                                                   result, op);
}

/// Writes op(x[i]) at each position where pred(x[i]) is true.
template <class InputIt, class OutputIt, class UnaryOp, class Predicate,
          class = detail::iterator_call<InputIt, OutputIt, UnaryOp, Predicate>>
IMPEL_HOST_DEVICE OutputIt
transform_if(InputIt first, InputIt last, OutputIt result, UnaryOp op, Predicate pred) {
  return detail::dispatch<detail::transform_if_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<UnaryOp, 1>, detail::callable<Predicate, 1>>(
      detail::system_for<InputIt, OutputIt>(), first, last, result, op, pred);
}

/// Writes op(x[i]) at each position where pred(x[i]) is true.
template <class Policy, class InputIt, class OutputIt, class UnaryOp, class Predicate,
          class = detail::policy_call<Policy, InputIt, OutputIt, UnaryOp, Predicate>>
IMPEL_HOST_DEVICE OutputIt
transform_if(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, OutputIt result,
             UnaryOp op, Predicate pred) {
  return detail::dispatch<detail::transform_if_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<UnaryOp, 1>, detail::callable<Predicate, 1>>(policy, first, last, result, op,
                                                                                        pred);
}

/// Writes op(x[i]) at each position where pred(stencil[i]) is true.
template <class InputIt, class StencilIt, class OutputIt, class UnaryOp, class Predicate,
          class = detail::iterator_call<InputIt, StencilIt, OutputIt, UnaryOp, Predicate>>
IMPEL_HOST_DEVICE OutputIt
transform_if(InputIt first, InputIt last, StencilIt stencil, OutputIt result, UnaryOp op, Predicate pred) {
  return detail::dispatch<detail::transform_if_algorithm, detail::input<InputIt>, detail::input<StencilIt>,
                          detail::output<OutputIt>, detail::callable<UnaryOp, 1>, detail::callable<Predicate, 1>>(
      detail::system_for<InputIt, StencilIt, OutputIt>(), first, last, stencil, result, op, pred);
}

/// Writes op(x[i]) at each position where pred(stencil[i]) is true.
template <class Policy, class InputIt, class StencilIt, class OutputIt, class UnaryOp, class Predicate,
          class = detail::policy_call<Policy, InputIt, StencilIt, OutputIt, UnaryOp, Predicate>>
IMPEL_HOST_DEVICE OutputIt
transform_if(const detail::execution_policy_base<Policy>& policy, InputIt first, InputIt last, StencilIt stencil,
             OutputIt result, UnaryOp op, Predicate pred) {
  return detail::dispatch<detail::transform_if_algorithm, detail::input<InputIt>, detail::input<StencilIt>,
                          detail::output<OutputIt>, detail::callable<UnaryOp, 1>, detail::callable<Predicate, 1>>(
      policy, first, last, stencil, result, op, pred);
}

/// Writes op(x[i], y[i]) at each position where pred(stencil[i]) is true.
template <class InputIt1, class InputIt2, class StencilIt, class OutputIt, class BinaryOp, class Predicate,
          class = detail::iterator_call<InputIt1, InputIt2, StencilIt, OutputIt, BinaryOp, Predicate>>
IMPEL_HOST_DEVICE OutputIt
transform_if(InputIt1 first1, InputIt1 last1, InputIt2 first2, StencilIt stencil, OutputIt result, BinaryOp op,
             Predicate pred) {
  return detail::dispatch<detail::transform_if_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::input<StencilIt>, detail::output<OutputIt>, detail::callable<BinaryOp, 2>,
                          detail::callable<Predicate, 1>>(detail::system_for<InputIt1, InputIt2, StencilIt, OutputIt>(),
                                                          first1, last1, first2, stencil, result, op, pred);
}

/// Writes op(x[i], y[i]) at each position where pred(stencil[i]) is true.
template <class Policy, class InputIt1, class InputIt2, class StencilIt, class OutputIt, class BinaryOp,
          class Predicate,
          class = detail::policy_call<Policy, InputIt1, InputIt2, StencilIt, OutputIt, BinaryOp, Predicate>>
IMPEL_HOST_DEVICE OutputIt
transform_if(const detail::execution_policy_base<Policy>& policy, InputIt1 first1, InputIt1 last1, InputIt2 first2,
             StencilIt stencil, OutputIt result, BinaryOp op, Predicate pred) {
  return detail::dispatch<detail::transform_if_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::input<StencilIt>, detail::output<OutputIt>, detail::callable<BinaryOp, 2>,
                          detail::callable<Predicate, 1>>(policy, first1, last1, first2, stencil, result, op, pred);
}

/// Writes op(x[i]) at each of `n` positions.
template <class InputIt, class Size, class OutputIt, class UnaryOp,
          class = detail::iterator_call<InputIt, OutputIt, UnaryOp>>
IMPEL_HOST_DEVICE OutputIt
transform_n(InputIt first, Size n, OutputIt result, UnaryOp op) {
  return detail::dispatch<detail::transform_n_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<UnaryOp, 1>>(detail::system_for<InputIt, OutputIt>(), first, n, result, op);
}

/// Writes op(x[i]) at each of `n` positions.
template <class Policy, class InputIt, class Size, class OutputIt, class UnaryOp,
          class = detail::policy_call<Policy, InputIt, OutputIt, UnaryOp>>
IMPEL_HOST_DEVICE OutputIt
transform_n(const detail::execution_policy_base<Policy>& policy, InputIt first, Size n, OutputIt result, UnaryOp op) {
  return detail::dispatch<detail::transform_n_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<UnaryOp, 1>>(policy, first, n, result, op);
}

/// Writes op(x[i], y[i]) at each of `n` positions.
template <class InputIt1, class Size, class InputIt2, class OutputIt, class BinaryOp,
          class = detail::iterator_call<InputIt1, InputIt2, OutputIt, BinaryOp>>
IMPEL_HOST_DEVICE OutputIt
transform_n(InputIt1 first1, Size n, InputIt2 first2, OutputIt result, BinaryOp op) {
  return detail::dispatch<detail::transform_n_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::output<OutputIt>, detail::callable<BinaryOp, 2>>(
      detail::system_for<InputIt1, InputIt2, OutputIt>(), first1, n, first2, result, op);
}

/// Writes op(x[i], y[i]) at each of `n` positions.
template <class Policy, class InputIt1, class Size, class InputIt2, class OutputIt, class BinaryOp,
          class = detail::policy_call<Policy, InputIt1, InputIt2, OutputIt, BinaryOp>>
IMPEL_HOST_DEVICE OutputIt
transform_n(const detail::execution_policy_base<Policy>& policy, InputIt1 first1, Size n, InputIt2 first2,
            OutputIt result, BinaryOp op) {
  return detail::dispatch<detail::transform_n_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::output<OutputIt>, detail::callable<BinaryOp, 2>>(policy, first1, n, first2, result,
                                                                                   op);
}

/// Writes op(x[i]) at each of `n` positions where pred(x[i]) is true.
template <class InputIt, class Size, class OutputIt, class UnaryOp, class Predicate,
          class = detail::iterator_call<InputIt, OutputIt, UnaryOp, Predicate>>
IMPEL_HOST_DEVICE OutputIt
transform_if_n(InputIt first, Size n, OutputIt result, UnaryOp op, Predicate pred) {
  return detail::dispatch<detail::transform_if_n_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<UnaryOp, 1>, detail::callable<Predicate, 1>>(
      detail::system_for<InputIt, OutputIt>(), first, n, result, op, pred);
}

/// Writes op(x[i]) at each of `n` positions where pred(x[i]) is true.
template <class Policy, class InputIt, class Size, class OutputIt, class UnaryOp, class Predicate,
          class = detail::policy_call<Policy, InputIt, OutputIt, UnaryOp, Predicate>>
IMPEL_HOST_DEVICE OutputIt
transform_if_n(const detail::execution_policy_base<Policy>& policy, InputIt first, Size n, OutputIt result, UnaryOp op,
               Predicate pred) {
  return detail::dispatch<detail::transform_if_n_algorithm, detail::input<InputIt>, detail::output<OutputIt>,
                          detail::callable<UnaryOp, 1>, detail::callable<Predicate, 1>>(policy, first, n, result, op,
                                                                                        pred);
}

/// Writes op(x[i]) at each of `n` positions where pred(stencil[i]) is true.
template <class InputIt, class Size, class StencilIt, class OutputIt, class UnaryOp, class Predicate,
          class = detail::iterator_call<InputIt, StencilIt, OutputIt, UnaryOp, Predicate>>
IMPEL_HOST_DEVICE OutputIt
transform_if_n(InputIt first, Size n, StencilIt stencil, OutputIt result, UnaryOp op, Predicate pred) {
  return detail::dispatch<detail::transform_if_n_algorithm, detail::input<InputIt>, detail::input<StencilIt>,
                          detail::output<OutputIt>, detail::callable<UnaryOp, 1>, detail::callable<Predicate, 1>>(
      detail::system_for<InputIt, StencilIt, OutputIt>(), first, n, stencil, result, op, pred);
}

/// Writes op(x[i]) at each of `n` positions where pred(stencil[i]) is true.
template <class Policy, class InputIt, class Size, class StencilIt, class OutputIt, class UnaryOp, class Predicate,
          class = detail::policy_call<Policy, InputIt, StencilIt, OutputIt, UnaryOp, Predicate>>
IMPEL_HOST_DEVICE OutputIt
transform_if_n(const detail::execution_policy_base<Policy>& policy, InputIt first, Size n, StencilIt stencil,
               OutputIt result, UnaryOp op, Predicate pred) {
  return detail::dispatch<detail::transform_if_n_algorithm, detail::input<InputIt>, detail::input<StencilIt>,
                          detail::output<OutputIt>, detail::callable<UnaryOp, 1>, detail::callable<Predicate, 1>>(
      policy, first, n, stencil, result, op, pred);
}

/// Writes op(x[i], y[i]) at each of `n` positions where pred(stencil[i]) is true.
template <class InputIt1, class Size, class InputIt2, class StencilIt, class OutputIt, class BinaryOp, class Predicate,
          class = detail::iterator_call<InputIt1, InputIt2, StencilIt, OutputIt, BinaryOp, Predicate>>
IMPEL_HOST_DEVICE OutputIt
transform_if_n(InputIt1 first1, Size n, InputIt2 first2, StencilIt stencil, OutputIt result, BinaryOp op,
               Predicate pred) {
  return detail::dispatch<detail::transform_if_n_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::input<StencilIt>, detail::output<OutputIt>, detail::callable<BinaryOp, 2>,
                          detail::callable<Predicate, 1>>(detail::system_for<InputIt1, InputIt2, StencilIt, OutputIt>(),
                                                          first1, n, first2, stencil, result, op, pred);
}

/// Writes op(x[i], y[i]) at each of `n` positions where pred(stencil[i]) is true.
template <class Policy, class InputIt1, class Size, class InputIt2, class StencilIt, class OutputIt, class BinaryOp,
          class Predicate,
          class = detail::policy_call<Policy, InputIt1, InputIt2, StencilIt, OutputIt, BinaryOp, Predicate>>
IMPEL_HOST_DEVICE OutputIt
transform_if_n(const detail::execution_policy_base<Policy>& policy, InputIt1 first1, Size n, InputIt2 first2,
               StencilIt stencil, OutputIt result, BinaryOp op, Predicate pred) {
  return detail::dispatch<detail::transform_if_n_algorithm, detail::input<InputIt1>, detail::input<InputIt2>,
                          detail::input<StencilIt>, detail::output<OutputIt>, detail::callable<BinaryOp, 2>,
                          detail::callable<Predicate, 1>>(policy, first1, n, first2, stencil, result, op, pred);
}

IMPEL_NAMESPACE_END
