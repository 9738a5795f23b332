/// \file
/// The sorts, scans and filters for a length that only the device knows. Each takes impel::stored_count(count, bound)
/// in place of the end of its input, and works on the first min(*count, bound) elements, as `*count` is when it runs.
///
/// The results are those of the call on just these elements, bit for bit, and no other element is read or written. The
/// time follows the count, apart from the launch of blocks that return at once. Scratch is taken for `bound` elements.
/// The scans return nothing, since the end of their output is not known. A filter waits for its result unless it runs
/// under impel::into, which may store it over the count. A sort under low_memory() waits for the count.
///
/// ```cpp
/// using impel::placeholders::_1;
/// impel::device_vector<int> a = {7, -1, 4}, count = {3};
/// const impel::stream s;
/// const auto later = impel::device_nosync.on(s);
/// const auto n = impel::stored_count(count.begin(), a.size());
/// impel::remove_if(impel::into(later, count.begin()), a.begin(), n, _1 < 0);
/// impel::sort(later, a.begin(), n);
/// s.wait();
/// for (int i = 0; i < count[0]; ++i) std::cout << a[i] << ' ';  // Prints: 4 7
/// ```
#pragma once

#include "copy.hpp"
#include "detail/algorithms/over_stored_count.hpp"
#include "partition.hpp"
#include "remove.hpp"
#include "scan.hpp"
#include "sort.hpp"
#include "transform_scan.hpp"
#include "unique.hpp"

IMPEL_NAMESPACE_BEGIN

/// The length min(*count, bound), read when the call runs.
template <class Iterator, class Size>
detail::stored_count_t<Iterator>
stored_count(Iterator count, Size bound) {
  return {count, static_cast<std::ptrdiff_t>(detail::length_of(bound))};
}

/// Sorts the elements by `comp`, for a length from impel::stored_count.
template <class Policy, class RandomIt, class CountIt, class Compare = less<iterator_value_t<RandomIt>>,
          class = detail::policy_call<Policy, RandomIt, Compare>>
void
sort(const detail::execution_policy_base<Policy>& policy, RandomIt first, detail::stored_count_t<CountIt> n,
     Compare comp = {}) {
  detail::dispatch_from_host<detail::counted_sort<detail::sort_algorithm>, detail::output<RandomIt>,
                             detail::callable<Compare, 2>>(policy, first, n, comp);
}

/// Sorts the elements by `comp`, for a length from impel::stored_count.
template <class RandomIt, class CountIt, class Compare = less<iterator_value_t<RandomIt>>,
          class = detail::iterator_call<RandomIt, Compare>>
void
sort(RandomIt first, detail::stored_count_t<CountIt> n, Compare comp = {}) {
  impel::sort(detail::system_for<RandomIt>(), first, n, comp);
}

/// Sorts the elements by `comp`, for a length from impel::stored_count.
template <class Policy, class RandomIt, class CountIt, class Compare = less<iterator_value_t<RandomIt>>,
          class = detail::policy_call<Policy, RandomIt, Compare>>
void
stable_sort(const detail::execution_policy_base<Policy>& policy, RandomIt first, detail::stored_count_t<CountIt> n,
            Compare comp = {}) {
  detail::dispatch_from_host<detail::counted_sort<detail::stable_sort_algorithm>, detail::output<RandomIt>,
                             detail::callable<Compare, 2>>(policy, first, n, comp);
}

/// Sorts the elements by `comp`, for a length from impel::stored_count.
template <class RandomIt, class CountIt, class Compare = less<iterator_value_t<RandomIt>>,
          class = detail::iterator_call<RandomIt, Compare>>
void
stable_sort(RandomIt first, detail::stored_count_t<CountIt> n, Compare comp = {}) {
  impel::stable_sort(detail::system_for<RandomIt>(), first, n, comp);
}

/// Sorts the keys by `comp`, and moves each value with its key, for a length from impel::stored_count.
template <class Policy, class KeyIt, class CountIt, class ValueIt, class Compare = less<iterator_value_t<KeyIt>>,
          class = detail::policy_call<Policy, KeyIt, ValueIt, Compare>>
void
sort_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first, detail::stored_count_t<CountIt> n,
            ValueIt values_first, Compare comp = {}) {
  detail::dispatch_from_host<detail::counted_sort<detail::sort_by_key_algorithm>, detail::output<KeyIt>,
                             detail::output<ValueIt>, detail::callable<Compare, 2>>(policy, keys_first, n, values_first,
                                                                                    comp);
}

/// Sorts the keys by `comp`, and moves each value with its key, for a length from impel::stored_count.
template <class KeyIt, class CountIt, class ValueIt, class Compare = less<iterator_value_t<KeyIt>>,
          class = detail::iterator_call<KeyIt, ValueIt, Compare>>
void
sort_by_key(KeyIt keys_first, detail::stored_count_t<CountIt> n, ValueIt values_first, Compare comp = {}) {
  impel::sort_by_key(detail::system_for<KeyIt, ValueIt>(), keys_first, n, values_first, comp);
}

/// Sorts the keys by `comp`, and moves each value with its key, for a length from impel::stored_count.
template <class Policy, class KeyIt, class CountIt, class ValueIt, class Compare = less<iterator_value_t<KeyIt>>,
          class = detail::policy_call<Policy, KeyIt, ValueIt, Compare>>
void
stable_sort_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first,
                   detail::stored_count_t<CountIt> n, ValueIt values_first, Compare comp = {}) {
  detail::dispatch_from_host<detail::counted_sort<detail::stable_sort_by_key_algorithm>, detail::output<KeyIt>,
                             detail::output<ValueIt>, detail::callable<Compare, 2>>(policy, keys_first, n, values_first,
                                                                                    comp);
}

/// Sorts the keys by `comp`, and moves each value with its key, for a length from impel::stored_count.
template <class KeyIt, class CountIt, class ValueIt, class Compare = less<iterator_value_t<KeyIt>>,
          class = detail::iterator_call<KeyIt, ValueIt, Compare>>
void
stable_sort_by_key(KeyIt keys_first, detail::stored_count_t<CountIt> n, ValueIt values_first, Compare comp = {}) {
  impel::stable_sort_by_key(detail::system_for<KeyIt, ValueIt>(), keys_first, n, values_first, comp);
}

/// Writes the running totals, for a length from impel::stored_count.
template <class Policy, class InputIt, class CountIt, class OutputIt, class BinaryOp = plus<>,
          class = detail::policy_call<Policy, InputIt, OutputIt, BinaryOp>>
void
inclusive_scan(const detail::execution_policy_base<Policy>& policy, InputIt first, detail::stored_count_t<CountIt> n,
               OutputIt result, BinaryOp op = {}) {
  detail::dispatch_from_host<detail::counted_scan<detail::inclusive_scan_algorithm>, detail::input<InputIt>,
                             detail::output<OutputIt>, detail::callable<BinaryOp, 2>>(policy, first, n, result, op);
}

/// Writes the running totals, for a length from impel::stored_count.
template <class InputIt, class CountIt, class OutputIt, class BinaryOp = plus<>,
          class = detail::iterator_call<InputIt, OutputIt, BinaryOp>>
void
inclusive_scan(InputIt first, detail::stored_count_t<CountIt> n, OutputIt result, BinaryOp op = {}) {
  impel::inclusive_scan(detail::system_for<InputIt, OutputIt>(), first, n, result, op);
}

/// Writes the running totals from `init` on, for a length from impel::stored_count.
template <class Policy, class InputIt, class CountIt, class OutputIt, class T, class BinaryOp,
          class = detail::policy_call<Policy, InputIt, OutputIt, BinaryOp>>
void
inclusive_scan(const detail::execution_policy_base<Policy>& policy, InputIt first, detail::stored_count_t<CountIt> n,
               OutputIt result, T init, BinaryOp op) {
  detail::dispatch_from_host<detail::counted_scan<detail::inclusive_scan_algorithm>, detail::input<InputIt>,
                             detail::output<OutputIt>, detail::callable<BinaryOp, 2>>(policy, first, n, result, init,
                                                                                      op);
}

/// Writes the running totals from `init` on, for a length from impel::stored_count.
template <class InputIt, class CountIt, class OutputIt, class T, class BinaryOp,
          class = detail::iterator_call<InputIt, OutputIt, BinaryOp>>
void
inclusive_scan(InputIt first, detail::stored_count_t<CountIt> n, OutputIt result, T init, BinaryOp op) {
  impel::inclusive_scan(detail::system_for<InputIt, OutputIt>(), first, n, result, init, op);
}

/// Writes `init` combined with the elements before each, for a length from impel::stored_count.
template <class Policy, class InputIt, class CountIt, class OutputIt, class T = iterator_value_t<InputIt>,
          class BinaryOp = plus<>, class = detail::policy_call<Policy, InputIt, OutputIt, BinaryOp>>
void
exclusive_scan(const detail::execution_policy_base<Policy>& policy, InputIt first, detail::stored_count_t<CountIt> n,
               OutputIt result, T init = {}, BinaryOp op = {}) {
  detail::dispatch_from_host<detail::counted_scan<detail::exclusive_scan_algorithm>, detail::input<InputIt>,
                             detail::output<OutputIt>, detail::callable<BinaryOp, 2>>(policy, first, n, result, init,
                                                                                      op);
}

/// Writes `init` combined with the elements before each, for a length from impel::stored_count.
template <class InputIt, class CountIt, class OutputIt, class T = iterator_value_t<InputIt>, class BinaryOp = plus<>,
          class = detail::iterator_call<InputIt, OutputIt, BinaryOp>>
void
exclusive_scan(InputIt first, detail::stored_count_t<CountIt> n, OutputIt result, T init = {}, BinaryOp op = {}) {
  impel::exclusive_scan(detail::system_for<InputIt, OutputIt>(), first, n, result, init, op);
}

/// Writes the running totals of f(element), for a length from impel::stored_count.
template <class Policy, class InputIt, class CountIt, class OutputIt, class UnaryOp, class BinaryOp,
          class = detail::policy_call<Policy, InputIt, OutputIt, UnaryOp, BinaryOp>>
void
transform_inclusive_scan(const detail::execution_policy_base<Policy>& policy, InputIt first,
                         detail::stored_count_t<CountIt> n, OutputIt result, UnaryOp f, BinaryOp op) {
  detail::dispatch_from_host<detail::counted_scan<detail::transform_inclusive_scan_algorithm>, detail::input<InputIt>,
                             detail::output<OutputIt>, detail::callable<UnaryOp, 1>, detail::callable<BinaryOp, 2>>(
      policy, first, n, result, f, op);
}

/// Writes the running totals of f(element), for a length from impel::stored_count.
template <class InputIt, class CountIt, class OutputIt, class UnaryOp, class BinaryOp,
          class = detail::iterator_call<InputIt, OutputIt, UnaryOp, BinaryOp>>
void
transform_inclusive_scan(InputIt first, detail::stored_count_t<CountIt> n, OutputIt result, UnaryOp f, BinaryOp op) {
  impel::transform_inclusive_scan(detail::system_for<InputIt, OutputIt>(), first, n, result, f, op);
}

/// Writes `init` combined with f(element) of the elements before each, for a length from impel::stored_count.
template <class Policy, class InputIt, class CountIt, class OutputIt, class UnaryOp, class T, class BinaryOp,
          class = detail::policy_call<Policy, InputIt, OutputIt, UnaryOp, BinaryOp>>
void
transform_exclusive_scan(const detail::execution_policy_base<Policy>& policy, InputIt first,
                         detail::stored_count_t<CountIt> n, OutputIt result, UnaryOp f, T init, BinaryOp op) {
  detail::dispatch_from_host<detail::counted_scan<detail::transform_exclusive_scan_algorithm>, detail::input<InputIt>,
                             detail::output<OutputIt>, detail::callable<UnaryOp, 1>, detail::callable<BinaryOp, 2>>(
      policy, first, n, result, f, init, op);
}

/// Writes `init` combined with f(element) of the elements before each, for a length from impel::stored_count.
template <class InputIt, class CountIt, class OutputIt, class UnaryOp, class T, class BinaryOp,
          class = detail::iterator_call<InputIt, OutputIt, UnaryOp, BinaryOp>>
void
transform_exclusive_scan(InputIt first, detail::stored_count_t<CountIt> n, OutputIt result, UnaryOp f, T init,
                         BinaryOp op) {
  impel::transform_exclusive_scan(detail::system_for<InputIt, OutputIt>(), first, n, result, f, init, op);
}

/// An inclusive scan of each run of equal keys, for a length from impel::stored_count.
template <class Policy, class KeyIt, class CountIt, class ValueIt, class OutputIt, class BinaryPredicate = equal_to<>,
          class BinaryOp = plus<>,
          class = detail::policy_call<Policy, KeyIt, ValueIt, OutputIt, BinaryPredicate, BinaryOp>>
void
inclusive_scan_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first,
                      detail::stored_count_t<CountIt> n, ValueIt values_first, OutputIt result,
                      BinaryPredicate binary_pred = {}, BinaryOp op = {}) {
  detail::dispatch_from_host<detail::counted_scan<detail::inclusive_scan_by_key_algorithm>, detail::input<KeyIt>,
                             detail::input<ValueIt>, detail::output<OutputIt>, detail::callable<BinaryPredicate, 2>,
                             detail::callable<BinaryOp, 2>>(policy, keys_first, n, values_first, result, binary_pred,
                                                            op);
}

/// An inclusive scan of each run of equal keys, for a length from impel::stored_count.
template <class KeyIt, class CountIt, class ValueIt, class OutputIt, class BinaryPredicate = equal_to<>,
          class BinaryOp = plus<>, class = detail::iterator_call<KeyIt, ValueIt, OutputIt, BinaryPredicate, BinaryOp>>
void
inclusive_scan_by_key(KeyIt keys_first, detail::stored_count_t<CountIt> n, ValueIt values_first, OutputIt result,
                      BinaryPredicate binary_pred = {}, BinaryOp op = {}) {
  impel::inclusive_scan_by_key(detail::system_for<KeyIt, ValueIt, OutputIt>(), keys_first, n, values_first, result,
                               binary_pred, op);
}

/// An exclusive scan of each run of equal keys, for a length from impel::stored_count.
template <class Policy, class KeyIt, class CountIt, class ValueIt, class OutputIt, class T = iterator_value_t<ValueIt>,
          class BinaryPredicate = equal_to<>, class BinaryOp = plus<>,
          class = detail::policy_call<Policy, KeyIt, ValueIt, OutputIt, BinaryPredicate, BinaryOp>>
void
exclusive_scan_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first,
                      detail::stored_count_t<CountIt> n, ValueIt values_first, OutputIt result, T init = {},
                      BinaryPredicate binary_pred = {}, BinaryOp op = {}) {
  detail::dispatch_from_host<detail::counted_scan<detail::exclusive_scan_by_key_algorithm>, detail::input<KeyIt>,
                             detail::input<ValueIt>, detail::output<OutputIt>, detail::callable<BinaryPredicate, 2>,
                             detail::callable<BinaryOp, 2>>(policy, keys_first, n, values_first, result, init,
                                                            binary_pred, op);
}

/// An exclusive scan of each run of equal keys, for a length from impel::stored_count.
template <class KeyIt, class CountIt, class ValueIt, class OutputIt, class T = iterator_value_t<ValueIt>,
          class BinaryPredicate = equal_to<>, class BinaryOp = plus<>,
          class = detail::iterator_call<KeyIt, ValueIt, OutputIt, BinaryPredicate, BinaryOp>>
void
exclusive_scan_by_key(KeyIt keys_first, detail::stored_count_t<CountIt> n, ValueIt values_first, OutputIt result,
                      T init = {}, BinaryPredicate binary_pred = {}, BinaryOp op = {}) {
  impel::exclusive_scan_by_key(detail::system_for<KeyIt, ValueIt, OutputIt>(), keys_first, n, values_first, result,
                               init, binary_pred, op);
}

/// Copies the elements for which `pred` holds, for a length from impel::stored_count.
template <class Policy, class InputIt, class CountIt, class OutputIt, class Predicate,
          class = detail::policy_call<Policy, InputIt, OutputIt, Predicate>>
detail::result_t<Policy, OutputIt>
copy_if(const detail::execution_policy_base<Policy>& policy, InputIt first, detail::stored_count_t<CountIt> n,
        OutputIt result, Predicate pred) {
  return detail::dispatch_from_host<detail::counted_filter<detail::copy_if_algorithm>, detail::input<InputIt>,
                                    detail::output<OutputIt>, detail::callable<Predicate, 1>>(policy, first, n, result,
                                                                                              pred);
}

/// Copies the elements for which `pred` holds, for a length from impel::stored_count.
template <class InputIt, class CountIt, class OutputIt, class Predicate,
          class = detail::iterator_call<InputIt, OutputIt, Predicate>>
OutputIt
copy_if(InputIt first, detail::stored_count_t<CountIt> n, OutputIt result, Predicate pred) {
  return impel::copy_if(detail::system_for<InputIt, OutputIt>(), first, n, result, pred);
}

/// Copies the elements for whose stencil `pred` holds, for a length from impel::stored_count.
template <class Policy, class InputIt, class CountIt, class StencilIt, class OutputIt, class Predicate,
          class = detail::policy_call<Policy, InputIt, StencilIt, OutputIt, Predicate>>
detail::result_t<Policy, OutputIt>
copy_if(const detail::execution_policy_base<Policy>& policy, InputIt first, detail::stored_count_t<CountIt> n,
        StencilIt stencil, OutputIt result, Predicate pred) {
  return detail::dispatch_from_host<detail::counted_filter<detail::copy_if_algorithm>, detail::input<InputIt>,
                                    detail::input<StencilIt>, detail::output<OutputIt>, detail::callable<Predicate, 1>>(
      policy, first, n, stencil, result, pred);
}

/// Copies the elements for whose stencil `pred` holds, for a length from impel::stored_count.
template <class InputIt, class CountIt, class StencilIt, class OutputIt, class Predicate,
          class = detail::iterator_call<InputIt, StencilIt, OutputIt, Predicate>>
OutputIt
copy_if(InputIt first, detail::stored_count_t<CountIt> n, StencilIt stencil, OutputIt result, Predicate pred) {
  return impel::copy_if(detail::system_for<InputIt, StencilIt, OutputIt>(), first, n, stencil, result, pred);
}

/// Removes the elements that equal `value`, for a length from impel::stored_count.
template <class Policy, class ForwardIt, class CountIt, class T, class = detail::policy_call<Policy, ForwardIt>>
detail::result_t<Policy, ForwardIt>
remove(const detail::execution_policy_base<Policy>& policy, ForwardIt first, detail::stored_count_t<CountIt> n,
       T value) {
  return detail::dispatch_from_host<detail::counted_filter<detail::remove_algorithm>, detail::output<ForwardIt>>(
      policy, first, n, value);
}

/// Removes the elements that equal `value`, for a length from impel::stored_count.
template <class ForwardIt, class CountIt, class T, class = detail::iterator_call<ForwardIt>>
ForwardIt
remove(ForwardIt first, detail::stored_count_t<CountIt> n, T value) {
  return impel::remove(detail::system_for<ForwardIt>(), first, n, value);
}

/// Removes the elements for which `pred` holds, for a length from impel::stored_count.
template <class Policy, class ForwardIt, class CountIt, class Predicate,
          class = detail::policy_call<Policy, ForwardIt, Predicate>>
detail::result_t<Policy, ForwardIt>
remove_if(const detail::execution_policy_base<Policy>& policy, ForwardIt first, detail::stored_count_t<CountIt> n,
          Predicate pred) {
  return detail::dispatch_from_host<detail::counted_filter<detail::remove_if_algorithm>, detail::output<ForwardIt>,
                                    detail::callable<Predicate, 1>>(policy, first, n, pred);
}

/// Removes the elements for which `pred` holds, for a length from impel::stored_count.
template <class ForwardIt, class CountIt, class Predicate, class = detail::iterator_call<ForwardIt, Predicate>>
ForwardIt
remove_if(ForwardIt first, detail::stored_count_t<CountIt> n, Predicate pred) {
  return impel::remove_if(detail::system_for<ForwardIt>(), first, n, pred);
}

/// Removes the elements for whose stencil `pred` holds, for a length from impel::stored_count.
template <class Policy, class ForwardIt, class CountIt, class StencilIt, class Predicate,
          class = detail::policy_call<Policy, ForwardIt, StencilIt, Predicate>>
detail::result_t<Policy, ForwardIt>
remove_if(const detail::execution_policy_base<Policy>& policy, ForwardIt first, detail::stored_count_t<CountIt> n,
          StencilIt stencil, Predicate pred) {
  return detail::dispatch_from_host<detail::counted_filter<detail::remove_if_algorithm>, detail::output<ForwardIt>,
                                    detail::input<StencilIt>, detail::callable<Predicate, 1>>(policy, first, n, stencil,
                                                                                              pred);
}

/// Removes the elements for whose stencil `pred` holds, for a length from impel::stored_count.
template <class ForwardIt, class CountIt, class StencilIt, class Predicate,
          class = detail::iterator_call<ForwardIt, StencilIt, Predicate>>
ForwardIt
remove_if(ForwardIt first, detail::stored_count_t<CountIt> n, StencilIt stencil, Predicate pred) {
  return impel::remove_if(detail::system_for<ForwardIt, StencilIt>(), first, n, stencil, pred);
}

/// Copies the elements that differ from `value`, for a length from impel::stored_count.
template <class Policy, class InputIt, class CountIt, class OutputIt, class T,
          class = detail::policy_call<Policy, InputIt, OutputIt>>
detail::result_t<Policy, OutputIt>
remove_copy(const detail::execution_policy_base<Policy>& policy, InputIt first, detail::stored_count_t<CountIt> n,
            OutputIt result, T value) {
  return detail::dispatch_from_host<detail::counted_filter<detail::remove_copy_algorithm>, detail::input<InputIt>,
                                    detail::output<OutputIt>>(policy, first, n, result, value);
}

/// Copies the elements that differ from `value`, for a length from impel::stored_count.
template <class InputIt, class CountIt, class OutputIt, class T, class = detail::iterator_call<InputIt, OutputIt>>
OutputIt
remove_copy(InputIt first, detail::stored_count_t<CountIt> n, OutputIt result, T value) {
  return impel::remove_copy(detail::system_for<InputIt, OutputIt>(), first, n, result, value);
}

/// Copies the elements for which `pred` does not hold, for a length from impel::stored_count.
template <class Policy, class InputIt, class CountIt, class OutputIt, class Predicate,
          class = detail::policy_call<Policy, InputIt, OutputIt, Predicate>>
detail::result_t<Policy, OutputIt>
remove_copy_if(const detail::execution_policy_base<Policy>& policy, InputIt first, detail::stored_count_t<CountIt> n,
               OutputIt result, Predicate pred) {
  return detail::dispatch_from_host<detail::counted_filter<detail::remove_copy_if_algorithm>, detail::input<InputIt>,
                                    detail::output<OutputIt>, detail::callable<Predicate, 1>>(policy, first, n, result,
                                                                                              pred);
}

/// Copies the elements for which `pred` does not hold, for a length from impel::stored_count.
template <class InputIt, class CountIt, class OutputIt, class Predicate,
          class = detail::iterator_call<InputIt, OutputIt, Predicate>>
OutputIt
remove_copy_if(InputIt first, detail::stored_count_t<CountIt> n, OutputIt result, Predicate pred) {
  return impel::remove_copy_if(detail::system_for<InputIt, OutputIt>(), first, n, result, pred);
}

/// Keeps the first of each run of equal elements, for a length from impel::stored_count.
template <class Policy, class ForwardIt, class CountIt, class BinaryPredicate = equal_to<iterator_value_t<ForwardIt>>,
          class = detail::policy_call<Policy, ForwardIt, BinaryPredicate>>
detail::result_t<Policy, ForwardIt>
unique(const detail::execution_policy_base<Policy>& policy, ForwardIt first, detail::stored_count_t<CountIt> n,
       BinaryPredicate binary_pred = {}) {
  return detail::dispatch_from_host<detail::counted_filter<detail::unique_algorithm>, detail::output<ForwardIt>,
                                    detail::callable<BinaryPredicate, 2>>(policy, first, n, binary_pred);
}

/// Keeps the first of each run of equal elements, for a length from impel::stored_count.
template <class ForwardIt, class CountIt, class BinaryPredicate = equal_to<iterator_value_t<ForwardIt>>,
          class = detail::iterator_call<ForwardIt, BinaryPredicate>>
ForwardIt
unique(ForwardIt first, detail::stored_count_t<CountIt> n, BinaryPredicate binary_pred = {}) {
  return impel::unique(detail::system_for<ForwardIt>(), first, n, binary_pred);
}

/// Copies the first of each run of equal elements, for a length from impel::stored_count.
template <class Policy, class InputIt, class CountIt, class OutputIt,
          class BinaryPredicate = equal_to<iterator_value_t<InputIt>>,
          class = detail::policy_call<Policy, InputIt, OutputIt, BinaryPredicate>>
detail::result_t<Policy, OutputIt>
unique_copy(const detail::execution_policy_base<Policy>& policy, InputIt first, detail::stored_count_t<CountIt> n,
            OutputIt result, BinaryPredicate binary_pred = {}) {
  return detail::dispatch_from_host<detail::counted_filter<detail::unique_copy_algorithm>, detail::input<InputIt>,
                                    detail::output<OutputIt>, detail::callable<BinaryPredicate, 2>>(
      policy, first, n, result, binary_pred);
}

/// Copies the first of each run of equal elements, for a length from impel::stored_count.
template <class InputIt, class CountIt, class OutputIt, class BinaryPredicate = equal_to<iterator_value_t<InputIt>>,
          class = detail::iterator_call<InputIt, OutputIt, BinaryPredicate>>
OutputIt
unique_copy(InputIt first, detail::stored_count_t<CountIt> n, OutputIt result, BinaryPredicate binary_pred = {}) {
  return impel::unique_copy(detail::system_for<InputIt, OutputIt>(), first, n, result, binary_pred);
}

/// Keeps the first of each run of equal keys, with its value, for a length from impel::stored_count.
template <class Policy, class KeyIt, class CountIt, class ValueIt,
          class BinaryPredicate = equal_to<iterator_value_t<KeyIt>>,
          class = detail::policy_call<Policy, KeyIt, ValueIt, BinaryPredicate>>
detail::result_t<Policy, pair<KeyIt, ValueIt>>
unique_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first, detail::stored_count_t<CountIt> n,
              ValueIt values_first, BinaryPredicate binary_pred = {}) {
  return detail::dispatch_from_host<detail::counted_filter<detail::unique_by_key_algorithm>, detail::output<KeyIt>,
                                    detail::output<ValueIt>, detail::callable<BinaryPredicate, 2>>(
      policy, keys_first, n, values_first, binary_pred);
}

/// Keeps the first of each run of equal keys, with its value, for a length from impel::stored_count.
template <class KeyIt, class CountIt, class ValueIt, class BinaryPredicate = equal_to<iterator_value_t<KeyIt>>,
          class = detail::iterator_call<KeyIt, ValueIt, BinaryPredicate>>
pair<KeyIt, ValueIt>
unique_by_key(KeyIt keys_first, detail::stored_count_t<CountIt> n, ValueIt values_first,
              BinaryPredicate binary_pred = {}) {
  return impel::unique_by_key(detail::system_for<KeyIt, ValueIt>(), keys_first, n, values_first, binary_pred);
}

/// Copies the first of each run of equal keys, with its value, for a length from impel::stored_count.
template <class Policy, class KeyIt, class CountIt, class ValueIt, class KeyOutputIt, class ValueOutputIt,
          class BinaryPredicate = equal_to<iterator_value_t<KeyIt>>,
          class = detail::policy_call<Policy, KeyIt, ValueIt, KeyOutputIt, ValueOutputIt, BinaryPredicate>>
detail::result_t<Policy, pair<KeyOutputIt, ValueOutputIt>>
unique_by_key_copy(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first,
                   detail::stored_count_t<CountIt> n, ValueIt values_first, KeyOutputIt keys_result,
                   ValueOutputIt values_result, BinaryPredicate binary_pred = {}) {
  return detail::dispatch_from_host<detail::counted_filter<detail::unique_by_key_copy_algorithm>, detail::input<KeyIt>,
                                    detail::input<ValueIt>, detail::output<KeyOutputIt>, detail::output<ValueOutputIt>,
                                    detail::callable<BinaryPredicate, 2>>(policy, keys_first, n, values_first,
                                                                          keys_result, values_result, binary_pred);
}

/// Copies the first of each run of equal keys, with its value, for a length from impel::stored_count.
template <class KeyIt, class CountIt, class ValueIt, class KeyOutputIt, class ValueOutputIt,
          class BinaryPredicate = equal_to<iterator_value_t<KeyIt>>,
          class = detail::iterator_call<KeyIt, ValueIt, KeyOutputIt, ValueOutputIt, BinaryPredicate>>
pair<KeyOutputIt, ValueOutputIt>
unique_by_key_copy(KeyIt keys_first, detail::stored_count_t<CountIt> n, ValueIt values_first, KeyOutputIt keys_result,
                   ValueOutputIt values_result, BinaryPredicate binary_pred = {}) {
  return impel::unique_by_key_copy(detail::system_for<KeyIt, ValueIt, KeyOutputIt, ValueOutputIt>(), keys_first, n,
                                   values_first, keys_result, values_result, binary_pred);
}

/// Moves the elements for which `pred` holds to the front, for a length from impel::stored_count.
template <class Policy, class ForwardIt, class CountIt, class Predicate,
          class = detail::policy_call<Policy, ForwardIt, Predicate>>
detail::result_t<Policy, ForwardIt>
partition(const detail::execution_policy_base<Policy>& policy, ForwardIt first, detail::stored_count_t<CountIt> n,
          Predicate pred) {
  return detail::dispatch_from_host<detail::counted_filter<detail::partition_algorithm>, detail::output<ForwardIt>,
                                    detail::callable<Predicate, 1>>(policy, first, n, pred);
}

/// Moves the elements for which `pred` holds to the front, for a length from impel::stored_count.
template <class ForwardIt, class CountIt, class Predicate, class = detail::iterator_call<ForwardIt, Predicate>>
ForwardIt
partition(ForwardIt first, detail::stored_count_t<CountIt> n, Predicate pred) {
  return impel::partition(detail::system_for<ForwardIt>(), first, n, pred);
}

/// Moves the elements for which `pred` holds to the front, for a length from impel::stored_count.
template <class Policy, class ForwardIt, class CountIt, class Predicate,
          class = detail::policy_call<Policy, ForwardIt, Predicate>>
detail::result_t<Policy, ForwardIt>
stable_partition(const detail::execution_policy_base<Policy>& policy, ForwardIt first,
                 detail::stored_count_t<CountIt> n, Predicate pred) {
  return detail::dispatch_from_host<detail::counted_filter<detail::stable_partition_algorithm>,
                                    detail::output<ForwardIt>, detail::callable<Predicate, 1>>(policy, first, n, pred);
}

/// Moves the elements for which `pred` holds to the front, for a length from impel::stored_count.
template <class ForwardIt, class CountIt, class Predicate, class = detail::iterator_call<ForwardIt, Predicate>>
ForwardIt
stable_partition(ForwardIt first, detail::stored_count_t<CountIt> n, Predicate pred) {
  return impel::stable_partition(detail::system_for<ForwardIt>(), first, n, pred);
}

/// Copies each element to the output that `pred` chooses, for a length from impel::stored_count.
template <class Policy, class InputIt, class CountIt, class TrueIt, class FalseIt, class Predicate,
          class = detail::policy_call<Policy, InputIt, TrueIt, FalseIt, Predicate>>
detail::result_t<Policy, pair<TrueIt, FalseIt>>
partition_copy(const detail::execution_policy_base<Policy>& policy, InputIt first, detail::stored_count_t<CountIt> n,
               TrueIt out_true, FalseIt out_false, Predicate pred) {
  return detail::dispatch_from_host<detail::counted_filter<detail::partition_copy_algorithm>, detail::input<InputIt>,
                                    detail::output<TrueIt>, detail::output<FalseIt>, detail::callable<Predicate, 1>>(
      policy, first, n, out_true, out_false, pred);
}

/// Copies each element to the output that `pred` chooses, for a length from impel::stored_count.
template <class InputIt, class CountIt, class TrueIt, class FalseIt, class Predicate,
          class = detail::iterator_call<InputIt, TrueIt, FalseIt, Predicate>>
pair<TrueIt, FalseIt>
partition_copy(InputIt first, detail::stored_count_t<CountIt> n, TrueIt out_true, FalseIt out_false, Predicate pred) {
  return impel::partition_copy(detail::system_for<InputIt, TrueIt, FalseIt>(), first, n, out_true, out_false, pred);
}

/// Copies each element to the output that `pred` chooses, for a length from impel::stored_count.
template <class Policy, class InputIt, class CountIt, class TrueIt, class FalseIt, class Predicate,
          class = detail::policy_call<Policy, InputIt, TrueIt, FalseIt, Predicate>>
detail::result_t<Policy, pair<TrueIt, FalseIt>>
stable_partition_copy(const detail::execution_policy_base<Policy>& policy, InputIt first,
                      detail::stored_count_t<CountIt> n, TrueIt out_true, FalseIt out_false, Predicate pred) {
  return detail::dispatch_from_host<detail::counted_filter<detail::stable_partition_copy_algorithm>,
                                    detail::input<InputIt>, detail::output<TrueIt>, detail::output<FalseIt>,
                                    detail::callable<Predicate, 1>>(policy, first, n, out_true, out_false, pred);
}

/// Copies each element to the output that `pred` chooses, for a length from impel::stored_count.
template <class InputIt, class CountIt, class TrueIt, class FalseIt, class Predicate,
          class = detail::iterator_call<InputIt, TrueIt, FalseIt, Predicate>>
pair<TrueIt, FalseIt>
stable_partition_copy(InputIt first, detail::stored_count_t<CountIt> n, TrueIt out_true, FalseIt out_false,
                      Predicate pred) {
  return impel::stable_partition_copy(detail::system_for<InputIt, TrueIt, FalseIt>(), first, n, out_true, out_false,
                                      pred);
}

IMPEL_NAMESPACE_END
