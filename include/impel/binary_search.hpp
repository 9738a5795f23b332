/// \file
/// Searches of a sorted range, for one value or, in parallel, for each of a range of values in any order. The forms for
/// many values write positions as numbers, counted from `first`, and return the end of the output.
///
/// - Defaults: the comparator is `<`.
/// - Preconditions: the range ascends, or is sorted by `comp` where one is given.
/// - Aliasing: the output must not overlap the sorted range.
/// - Scratch: none on a CPU. For many values, a GPU takes 8 bytes for 256 of them and an index of up to 11 MiB, if it
///   can.
/// - Waiting: the forms for many values can be queued. The others wait for their result, unless impel::into takes it.
///
/// ```cpp
/// impel::device_vector<int> sorted = {10, 20, 20, 30}, wanted = {30, 5, 20}, positions(3);
/// impel::lower_bound(sorted.begin(), sorted.end(), wanted.begin(), wanted.end(), positions.begin());
/// for (int i : positions) std::cout << i << ' ';  // Prints: 3 0 1
/// ```
#pragma once

#include "detail/algorithms/binary_search.hpp"

IMPEL_NAMESPACE_BEGIN

/// Returns the first element that is not less than `value`, or `last`.
template <class ForwardIt, class T, class = detail::iterator_call<ForwardIt>>
IMPEL_HOST_DEVICE ForwardIt
lower_bound(ForwardIt first, ForwardIt last, const T& value) {
  return detail::dispatch<detail::lower_bound_algorithm, detail::input<ForwardIt>>(detail::system_for<ForwardIt>(),
                                                                                   first, last, value);
}

/// Returns the first element that is not less than `value`, or `last`.
template <class Policy, class ForwardIt, class T, class = detail::policy_call<Policy, ForwardIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, ForwardIt>
lower_bound(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, const T& value) {
  return detail::dispatch<detail::lower_bound_algorithm, detail::input<ForwardIt>>(policy, first, last, value);
}

/// Returns the first element that is not less than `value` under `comp`, or `last`.
template <class ForwardIt, class T, class Compare, class = detail::iterator_call<ForwardIt, Compare>>
IMPEL_HOST_DEVICE ForwardIt
lower_bound(ForwardIt first, ForwardIt last, const T& value, Compare comp) {
  return detail::dispatch<detail::lower_bound_algorithm, detail::input<ForwardIt>, detail::callable<Compare, 2>>(
      detail::system_for<ForwardIt>(), first, last, value, comp);
}

/// Returns the first element that is not less than `value` under `comp`, or `last`.
template <class Policy, class ForwardIt, class T, class Compare,
          class = detail::policy_call<Policy, ForwardIt, Compare>>
IMPEL_HOST_DEVICE detail::result_t<Policy, ForwardIt>
lower_bound(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, const T& value,
            Compare comp) {
  return detail::dispatch<detail::lower_bound_algorithm, detail::input<ForwardIt>, detail::callable<Compare, 2>>(
      policy, first, last, value, comp);
}

/// Returns the first element that is greater than `value`, or `last`.
template <class ForwardIt, class T, class = detail::iterator_call<ForwardIt>>
IMPEL_HOST_DEVICE ForwardIt
upper_bound(ForwardIt first, ForwardIt last, const T& value) {
  return detail::dispatch<detail::upper_bound_algorithm, detail::input<ForwardIt>>(detail::system_for<ForwardIt>(),
                                                                                   first, last, value);
}

/// Returns the first element that is greater than `value`, or `last`.
template <class Policy, class ForwardIt, class T, class = detail::policy_call<Policy, ForwardIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, ForwardIt>
upper_bound(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, const T& value) {
  return detail::dispatch<detail::upper_bound_algorithm, detail::input<ForwardIt>>(policy, first, last, value);
}

/// Returns the first element that is greater than `value` under `comp`, or `last`.
template <class ForwardIt, class T, class Compare, class = detail::iterator_call<ForwardIt, Compare>>
IMPEL_HOST_DEVICE ForwardIt
upper_bound(ForwardIt first, ForwardIt last, const T& value, Compare comp) {
  return detail::dispatch<detail::upper_bound_algorithm, detail::input<ForwardIt>, detail::callable<Compare, 2>>(
      detail::system_for<ForwardIt>(), first, last, value, comp);
}

/// Returns the first element that is greater than `value` under `comp`, or `last`.
template <class Policy, class ForwardIt, class T, class Compare,
          class = detail::policy_call<Policy, ForwardIt, Compare>>
IMPEL_HOST_DEVICE detail::result_t<Policy, ForwardIt>
upper_bound(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, const T& value,
            Compare comp) {
  return detail::dispatch<detail::upper_bound_algorithm, detail::input<ForwardIt>, detail::callable<Compare, 2>>(
      policy, first, last, value, comp);
}

/// Returns the lower and the upper bound of `value`.
template <class ForwardIt, class T, class = detail::iterator_call<ForwardIt>>
IMPEL_HOST_DEVICE pair<ForwardIt, ForwardIt>
equal_range(ForwardIt first, ForwardIt last, const T& value) {
  return detail::dispatch<detail::equal_range_algorithm, detail::input<ForwardIt>>(detail::system_for<ForwardIt>(),
                                                                                   first, last, value);
}

/// Returns the lower and the upper bound of `value`.
template <class Policy, class ForwardIt, class T, class = detail::policy_call<Policy, ForwardIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<ForwardIt, ForwardIt>>
equal_range(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, const T& value) {
  return detail::dispatch<detail::equal_range_algorithm, detail::input<ForwardIt>>(policy, first, last, value);
}

/// Returns the lower and the upper bound of `value` under `comp`.
template <class ForwardIt, class T, class Compare, class = detail::iterator_call<ForwardIt, Compare>>
IMPEL_HOST_DEVICE pair<ForwardIt, ForwardIt>
equal_range(ForwardIt first, ForwardIt last, const T& value, Compare comp) {
  return detail::dispatch<detail::equal_range_algorithm, detail::input<ForwardIt>, detail::callable<Compare, 2>>(
      detail::system_for<ForwardIt>(), first, last, value, comp);
}

/// Returns the lower and the upper bound of `value` under `comp`.
template <class Policy, class ForwardIt, class T, class Compare,
          class = detail::policy_call<Policy, ForwardIt, Compare>>
IMPEL_HOST_DEVICE detail::result_t<Policy, pair<ForwardIt, ForwardIt>>
equal_range(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, const T& value,
            Compare comp) {
  return detail::dispatch<detail::equal_range_algorithm, detail::input<ForwardIt>, detail::callable<Compare, 2>>(
      policy, first, last, value, comp);
}

/// Returns whether an element is equivalent to `value`.
template <class ForwardIt, class T, class = detail::iterator_call<ForwardIt>>
IMPEL_HOST_DEVICE bool
binary_search(ForwardIt first, ForwardIt last, const T& value) {
  return detail::dispatch<detail::binary_search_algorithm, detail::input<ForwardIt>>(detail::system_for<ForwardIt>(),
                                                                                     first, last, value);
}

/// Returns whether an element is equivalent to `value`.
template <class Policy, class ForwardIt, class T, class = detail::policy_call<Policy, ForwardIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, bool>
binary_search(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, const T& value) {
  return detail::dispatch<detail::binary_search_algorithm, detail::input<ForwardIt>>(policy, first, last, value);
}

/// Returns whether an element is equivalent to `value` under `comp`.
template <class ForwardIt, class T, class Compare, class = detail::iterator_call<ForwardIt, Compare>>
IMPEL_HOST_DEVICE bool
binary_search(ForwardIt first, ForwardIt last, const T& value, Compare comp) {
  return detail::dispatch<detail::binary_search_algorithm, detail::input<ForwardIt>, detail::callable<Compare, 2>>(
      detail::system_for<ForwardIt>(), first, last, value, comp);
}

/// Returns whether an element is equivalent to `value` under `comp`.
template <class Policy, class ForwardIt, class T, class Compare,
          class = detail::policy_call<Policy, ForwardIt, Compare>>
IMPEL_HOST_DEVICE detail::result_t<Policy, bool>
binary_search(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, const T& value,
              Compare comp) {
  return detail::dispatch<detail::binary_search_algorithm, detail::input<ForwardIt>, detail::callable<Compare, 2>>(
      policy, first, last, value, comp);
}

/// Writes the position of each value's lower bound.
template <class ForwardIt, class InputIt, class OutputIt, class = detail::iterator_call<ForwardIt, InputIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
lower_bound(ForwardIt first, ForwardIt last, InputIt values_first, InputIt values_last, OutputIt result) {
  return detail::dispatch<detail::lower_bound_algorithm, detail::input<ForwardIt>, detail::input<InputIt>,
                          detail::output<OutputIt>>(detail::system_for<ForwardIt, InputIt, OutputIt>(), first, last,
                                                    values_first, values_last, result);
}

/// Writes the position of each value's lower bound.
template <class Policy, class ForwardIt, class InputIt, class OutputIt,
          class = detail::policy_call<Policy, ForwardIt, InputIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
lower_bound(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, InputIt values_first,
            InputIt values_last, OutputIt result) {
  return detail::dispatch<detail::lower_bound_algorithm, detail::input<ForwardIt>, detail::input<InputIt>,
                          detail::output<OutputIt>>(policy, first, last, values_first, values_last, result);
}

/// Writes the position of each value's lower bound under `comp`.
template <class ForwardIt, class InputIt, class OutputIt, class Compare,
          class = detail::iterator_call<ForwardIt, InputIt, OutputIt, Compare>>
IMPEL_HOST_DEVICE OutputIt
lower_bound(ForwardIt first, ForwardIt last, InputIt values_first, InputIt values_last, OutputIt result, Compare comp) {
  return detail::dispatch<detail::lower_bound_algorithm, detail::input<ForwardIt>, detail::input<InputIt>,
                          detail::output<OutputIt>, detail::callable<Compare, 2>>(
      detail::system_for<ForwardIt, InputIt, OutputIt>(), first, last, values_first, values_last, result, comp);
}

/// Writes the position of each value's lower bound under `comp`.
template <class Policy, class ForwardIt, class InputIt, class OutputIt, class Compare,
          class = detail::policy_call<Policy, ForwardIt, InputIt, OutputIt, Compare>>
IMPEL_HOST_DEVICE OutputIt
lower_bound(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, InputIt values_first,
            InputIt values_last, OutputIt result, Compare comp) {
  return detail::dispatch<detail::lower_bound_algorithm, detail::input<ForwardIt>, detail::input<InputIt>,
                          detail::output<OutputIt>, detail::callable<Compare, 2>>(policy, first, last, values_first,
                                                                                  values_last, result, comp);
}

/// Writes the position of each value's upper bound.
template <class ForwardIt, class InputIt, class OutputIt, class = detail::iterator_call<ForwardIt, InputIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
upper_bound(ForwardIt first, ForwardIt last, InputIt values_first, InputIt values_last, OutputIt result) {
  return detail::dispatch<detail::upper_bound_algorithm, detail::input<ForwardIt>, detail::input<InputIt>,
                          detail::output<OutputIt>>(detail::system_for<ForwardIt, InputIt, OutputIt>(), first, last,
                                                    values_first, values_last, result);
}

/// Writes the position of each value's upper bound.
template <class Policy, class ForwardIt, class InputIt, class OutputIt,
          class = detail::policy_call<Policy, ForwardIt, InputIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
upper_bound(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, InputIt values_first,
            InputIt values_last, OutputIt result) {
  return detail::dispatch<detail::upper_bound_algorithm, detail::input<ForwardIt>, detail::input<InputIt>,
                          detail::output<OutputIt>>(policy, first, last, values_first, values_last, result);
}

/// Writes the position of each value's upper bound under `comp`.
template <class ForwardIt, class InputIt, class OutputIt, class Compare,
          class = detail::iterator_call<ForwardIt, InputIt, OutputIt, Compare>>
IMPEL_HOST_DEVICE OutputIt
upper_bound(ForwardIt first, ForwardIt last, InputIt values_first, InputIt values_last, OutputIt result, Compare comp) {
  return detail::dispatch<detail::upper_bound_algorithm, detail::input<ForwardIt>, detail::input<InputIt>,
                          detail::output<OutputIt>, detail::callable<Compare, 2>>(
      detail::system_for<ForwardIt, InputIt, OutputIt>(), first, last, values_first, values_last, result, comp);
}

/// Writes the position of each value's upper bound under `comp`.
template <class Policy, class ForwardIt, class InputIt, class OutputIt, class Compare,
          class = detail::policy_call<Policy, ForwardIt, InputIt, OutputIt, Compare>>
IMPEL_HOST_DEVICE OutputIt
upper_bound(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, InputIt values_first,
            InputIt values_last, OutputIt result, Compare comp) {
  return detail::dispatch<detail::upper_bound_algorithm, detail::input<ForwardIt>, detail::input<InputIt>,
                          detail::output<OutputIt>, detail::callable<Compare, 2>>(policy, first, last, values_first,
                                                                                  values_last, result, comp);
}

/// Writes, for each value, whether an element is equivalent to it.
template <class ForwardIt, class InputIt, class OutputIt, class = detail::iterator_call<ForwardIt, InputIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
binary_search(ForwardIt first, ForwardIt last, InputIt values_first, InputIt values_last, OutputIt result) {
  return detail::dispatch<detail::binary_search_algorithm, detail::input<ForwardIt>, detail::input<InputIt>,
                          detail::output<OutputIt>>(detail::system_for<ForwardIt, InputIt, OutputIt>(), first, last,
                                                    values_first, values_last, result);
}

/// Writes, for each value, whether an element is equivalent to it.
template <class Policy, class ForwardIt, class InputIt, class OutputIt,
          class = detail::policy_call<Policy, ForwardIt, InputIt, OutputIt>>
IMPEL_HOST_DEVICE OutputIt
binary_search(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last,
              InputIt values_first, InputIt values_last, OutputIt result) {
  return detail::dispatch<detail::binary_search_algorithm, detail::input<ForwardIt>, detail::input<InputIt>,
                          detail::output<OutputIt>>(policy, first, last, values_first, values_last, result);
}

/// Writes, for each value, whether an element is equivalent to it under `comp`.
template <class ForwardIt, class InputIt, class OutputIt, class Compare,
          class = detail::iterator_call<ForwardIt, InputIt, OutputIt, Compare>>
IMPEL_HOST_DEVICE OutputIt
binary_search(ForwardIt first, ForwardIt last, InputIt values_first, InputIt values_last, OutputIt result,
              Compare comp) {
  return detail::dispatch<detail::binary_search_algorithm, detail::input<ForwardIt>, detail::input<InputIt>,
                          detail::output<OutputIt>, detail::callable<Compare, 2>>(
      detail::system_for<ForwardIt, InputIt, OutputIt>(), first, last, values_first, values_last, result, comp);
}

/// Writes, for each value, whether an element is equivalent to it under `comp`.
template <class Policy, class ForwardIt, class InputIt, class OutputIt, class Compare,
          class = detail::policy_call<Policy, ForwardIt, InputIt, OutputIt, Compare>>
IMPEL_HOST_DEVICE OutputIt
binary_search(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last,
              InputIt values_first, InputIt values_last, OutputIt result, Compare comp) {
  return detail::dispatch<detail::binary_search_algorithm, detail::input<ForwardIt>, detail::input<InputIt>,
                          detail::output<OutputIt>, detail::callable<Compare, 2>>(policy, first, last, values_first,
                                                                                  values_last, result, comp);
}

IMPEL_NAMESPACE_END
