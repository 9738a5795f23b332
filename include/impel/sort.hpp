/// \file
/// Sorts of elements, or of keys with their values. Every sort is stable, so the `stable_` names are the same
/// algorithms. A comparator `comp(a, b)` says whether a goes before b.
///
/// `less` and `greater` on built-in arithmetic keys, 128-bit integers and CUDA's 16-bit floats, and on tuples, pairs
/// and zips of them, give a radix sort, as does `order_by`. There -0.0 ties with +0.0. Any other comparator gives a
/// comparison sort. Inside a kernel, a sort takes O(n log^2 n) steps and no memory.
///
/// - Defaults: the order is ascending.
/// - Preconditions: the comparator is a strict weak order, as `<` is and `<=` is not. Under any other, the order is
///   unspecified, but no element is lost.
/// - Aliasing: keys and values must not overlap.
/// - Scratch: a little over one copy of the input. A comparator on a GPU, or a range that is not contiguous, takes
///   more, as docs/guide/promises.md lists. Under a policy's low_memory(), or if that much is refused, a sort takes a
///   quarter of a copy and 1 MiB.
/// - Waiting: the sorts can be queued. is_sorted and is_sorted_until wait for their result, unless impel::into takes
///   it.
///
/// ```cpp
/// impel::device_vector<int> cell = {3, 1, 2, 1};
/// impel::device_vector<char> name = {'a', 'b', 'c', 'd'};
/// impel::sort_by_key(cell.begin(), cell.end(), name.begin());
/// for (char c : name) std::cout << c << ' ';  // Prints: b d c a
/// impel::sort(cell.begin(), cell.end(), impel::greater<int>());
/// for (int x : cell) std::cout << x << ' ';  // Prints: 3 2 1 1
/// ```
#pragma once

#include "detail/algorithms/sort.hpp"

IMPEL_NAMESPACE_BEGIN

/// Sorts the elements in ascending order.
template <class RandomIt, class = detail::iterator_call<RandomIt>>
IMPEL_HOST_DEVICE void
sort(RandomIt first, RandomIt last) {
  detail::dispatch<detail::sort_algorithm, detail::output<RandomIt>, detail::less_than_comparable<RandomIt>>(
      detail::system_for<RandomIt>(), first, last);
}

/// Sorts the elements in ascending order.
template <class Policy, class RandomIt, class = detail::policy_call<Policy, RandomIt>>
IMPEL_HOST_DEVICE void
sort(const detail::execution_policy_base<Policy>& policy, RandomIt first, RandomIt last) {
  detail::dispatch<detail::sort_algorithm, detail::output<RandomIt>, detail::less_than_comparable<RandomIt>>(
      policy, first, last);
}

/// Sorts the elements by `comp`.
template <class RandomIt, class Compare, class = detail::iterator_call<RandomIt, Compare>>
IMPEL_HOST_DEVICE void
sort(RandomIt first, RandomIt last, Compare comp) {
  detail::dispatch<detail::sort_algorithm, detail::output<RandomIt>, detail::callable<Compare, 2>>(
      detail::system_for<RandomIt>(), first, last, comp);
}

/// Sorts the elements by `comp`.
template <class Policy, class RandomIt, class Compare, class = detail::policy_call<Policy, RandomIt, Compare>>
IMPEL_HOST_DEVICE void
sort(const detail::execution_policy_base<Policy>& policy, RandomIt first, RandomIt last, Compare comp) {
  detail::dispatch<detail::sort_algorithm, detail::output<RandomIt>, detail::callable<Compare, 2>>(policy, first, last,
                                                                                                   comp);
}

/// Sorts the keys in ascending order, and moves each value with its key.
template <class KeyIt, class ValueIt, class = detail::iterator_call<KeyIt, ValueIt>>
IMPEL_HOST_DEVICE void
sort_by_key(KeyIt keys_first, KeyIt keys_last, ValueIt values_first) {
  detail::dispatch<detail::sort_by_key_algorithm, detail::output<KeyIt>, detail::output<ValueIt>,
                   detail::less_than_comparable<KeyIt>>(detail::system_for<KeyIt, ValueIt>(), keys_first, keys_last,
                                                        values_first);
}

/// Sorts the keys in ascending order, and moves each value with its key.
template <class Policy, class KeyIt, class ValueIt, class = detail::policy_call<Policy, KeyIt, ValueIt>>
IMPEL_HOST_DEVICE void
sort_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first, KeyIt keys_last,
            ValueIt values_first) {
  detail::dispatch<detail::sort_by_key_algorithm, detail::output<KeyIt>, detail::output<ValueIt>,
                   detail::less_than_comparable<KeyIt>>(policy, keys_first, keys_last, values_first);
}

/// Sorts the keys by `comp`, and moves each value with its key.
template <class KeyIt, class ValueIt, class Compare, class = detail::iterator_call<KeyIt, ValueIt, Compare>>
IMPEL_HOST_DEVICE void
sort_by_key(KeyIt keys_first, KeyIt keys_last, ValueIt values_first, Compare comp) {
  detail::dispatch<detail::sort_by_key_algorithm, detail::output<KeyIt>, detail::output<ValueIt>,
                   detail::callable<Compare, 2>>(detail::system_for<KeyIt, ValueIt>(), keys_first, keys_last,
                                                 values_first, comp);
}

/// Sorts the keys by `comp`, and moves each value with its key.
template <class Policy, class KeyIt, class ValueIt, class Compare,
          class = detail::policy_call<Policy, KeyIt, ValueIt, Compare>>
IMPEL_HOST_DEVICE void
sort_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first, KeyIt keys_last,
            ValueIt values_first, Compare comp) {
  detail::dispatch<detail::sort_by_key_algorithm, detail::output<KeyIt>, detail::output<ValueIt>,
                   detail::callable<Compare, 2>>(policy, keys_first, keys_last, values_first, comp);
}

/// Sorts the elements in ascending order. Equal ones keep their order.
template <class RandomIt, class = detail::iterator_call<RandomIt>>
IMPEL_HOST_DEVICE void
stable_sort(RandomIt first, RandomIt last) {
  detail::dispatch<detail::stable_sort_algorithm, detail::output<RandomIt>, detail::less_than_comparable<RandomIt>>(
      detail::system_for<RandomIt>(), first, last);
}

/// Sorts the elements in ascending order. Equal ones keep their order.
template <class Policy, class RandomIt, class = detail::policy_call<Policy, RandomIt>>
IMPEL_HOST_DEVICE void
stable_sort(const detail::execution_policy_base<Policy>& policy, RandomIt first, RandomIt last) {
  detail::dispatch<detail::stable_sort_algorithm, detail::output<RandomIt>, detail::less_than_comparable<RandomIt>>(
      policy, first, last);
}

/// Sorts the elements by `comp`. Equal ones keep their order.
template <class RandomIt, class Compare, class = detail::iterator_call<RandomIt, Compare>>
IMPEL_HOST_DEVICE void
stable_sort(RandomIt first, RandomIt last, Compare comp) {
  detail::dispatch<detail::stable_sort_algorithm, detail::output<RandomIt>, detail::callable<Compare, 2>>(
      detail::system_for<RandomIt>(), first, last, comp);
}

/// Sorts the elements by `comp`. Equal ones keep their order.
template <class Policy, class RandomIt, class Compare, class = detail::policy_call<Policy, RandomIt, Compare>>
IMPEL_HOST_DEVICE void
stable_sort(const detail::execution_policy_base<Policy>& policy, RandomIt first, RandomIt last, Compare comp) {
  detail::dispatch<detail::stable_sort_algorithm, detail::output<RandomIt>, detail::callable<Compare, 2>>(policy, first,
                                                                                                          last, comp);
}

/// Sorts the keys in ascending order, and moves each value with its key. Equal keys keep their order.
template <class KeyIt, class ValueIt, class = detail::iterator_call<KeyIt, ValueIt>>
IMPEL_HOST_DEVICE void
stable_sort_by_key(KeyIt keys_first, KeyIt keys_last, ValueIt values_first) {
  detail::dispatch<detail::stable_sort_by_key_algorithm, detail::output<KeyIt>, detail::output<ValueIt>,
                   detail::less_than_comparable<KeyIt>>(detail::system_for<KeyIt, ValueIt>(), keys_first, keys_last,
                                                        values_first);
}

/// Sorts the keys in ascending order, and moves each value with its key. Equal keys keep their order.
template <class Policy, class KeyIt, class ValueIt, class = detail::policy_call<Policy, KeyIt, ValueIt>>
IMPEL_HOST_DEVICE void
stable_sort_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first, KeyIt keys_last,
                   ValueIt values_first) {
  detail::dispatch<detail::stable_sort_by_key_algorithm, detail::output<KeyIt>, detail::output<ValueIt>,
                   detail::less_than_comparable<KeyIt>>(policy, keys_first, keys_last, values_first);
}

/// Sorts the keys by `comp`, and moves each value with its key. Equal keys keep their order.
template <class KeyIt, class ValueIt, class Compare, class = detail::iterator_call<KeyIt, ValueIt, Compare>>
IMPEL_HOST_DEVICE void
stable_sort_by_key(KeyIt keys_first, KeyIt keys_last, ValueIt values_first, Compare comp) {
  detail::dispatch<detail::stable_sort_by_key_algorithm, detail::output<KeyIt>, detail::output<ValueIt>,
                   detail::callable<Compare, 2>>(detail::system_for<KeyIt, ValueIt>(), keys_first, keys_last,
                                                 values_first, comp);
}

/// Sorts the keys by `comp`, and moves each value with its key. Equal keys keep their order.
template <class Policy, class KeyIt, class ValueIt, class Compare,
          class = detail::policy_call<Policy, KeyIt, ValueIt, Compare>>
IMPEL_HOST_DEVICE void
stable_sort_by_key(const detail::execution_policy_base<Policy>& policy, KeyIt keys_first, KeyIt keys_last,
                   ValueIt values_first, Compare comp) {
  detail::dispatch<detail::stable_sort_by_key_algorithm, detail::output<KeyIt>, detail::output<ValueIt>,
                   detail::callable<Compare, 2>>(policy, keys_first, keys_last, values_first, comp);
}

/// Returns whether the elements are sorted in ascending order.
template <class ForwardIt, class = detail::iterator_call<ForwardIt>>
IMPEL_HOST_DEVICE bool
is_sorted(ForwardIt first, ForwardIt last) {
  return detail::dispatch<detail::is_sorted_algorithm, detail::input<ForwardIt>,
                          detail::less_than_comparable<ForwardIt>>(detail::system_for<ForwardIt>(), first, last);
}

/// Returns whether the elements are sorted in ascending order.
template <class Policy, class ForwardIt, class = detail::policy_call<Policy, ForwardIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, bool>
is_sorted(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last) {
  return detail::dispatch<detail::is_sorted_algorithm, detail::input<ForwardIt>,
                          detail::less_than_comparable<ForwardIt>>(policy, first, last);
}

/// Returns whether the elements are sorted by `comp`.
template <class ForwardIt, class Compare, class = detail::iterator_call<ForwardIt, Compare>>
IMPEL_HOST_DEVICE bool
is_sorted(ForwardIt first, ForwardIt last, Compare comp) {
  return detail::dispatch<detail::is_sorted_algorithm, detail::input<ForwardIt>, detail::callable<Compare, 2>>(
      detail::system_for<ForwardIt>(), first, last, comp);
}

/// Returns whether the elements are sorted by `comp`.
template <class Policy, class ForwardIt, class Compare, class = detail::policy_call<Policy, ForwardIt, Compare>>
IMPEL_HOST_DEVICE detail::result_t<Policy, bool>
is_sorted(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, Compare comp) {
  return detail::dispatch<detail::is_sorted_algorithm, detail::input<ForwardIt>, detail::callable<Compare, 2>>(
      policy, first, last, comp);
}

/// Returns the first element that is less than its predecessor, or `last`.
template <class ForwardIt, class = detail::iterator_call<ForwardIt>>
IMPEL_HOST_DEVICE ForwardIt
is_sorted_until(ForwardIt first, ForwardIt last) {
  return detail::dispatch<detail::is_sorted_until_algorithm, detail::input<ForwardIt>,
                          detail::less_than_comparable<ForwardIt>>(detail::system_for<ForwardIt>(), first, last);
}

/// Returns the first element that is less than its predecessor, or `last`.
template <class Policy, class ForwardIt, class = detail::policy_call<Policy, ForwardIt>>
IMPEL_HOST_DEVICE detail::result_t<Policy, ForwardIt>
is_sorted_until(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last) {
  return detail::dispatch<detail::is_sorted_until_algorithm, detail::input<ForwardIt>,
                          detail::less_than_comparable<ForwardIt>>(policy, first, last);
}

/// Returns the first element that is less than its predecessor under `comp`, or `last`.
template <class ForwardIt, class Compare, class = detail::iterator_call<ForwardIt, Compare>>
IMPEL_HOST_DEVICE ForwardIt
is_sorted_until(ForwardIt first, ForwardIt last, Compare comp) {
  return detail::dispatch<detail::is_sorted_until_algorithm, detail::input<ForwardIt>, detail::callable<Compare, 2>>(
      detail::system_for<ForwardIt>(), first, last, comp);
}

/// Returns the first element that is less than its predecessor under `comp`, or `last`.
template <class Policy, class ForwardIt, class Compare, class = detail::policy_call<Policy, ForwardIt, Compare>>
IMPEL_HOST_DEVICE detail::result_t<Policy, ForwardIt>
is_sorted_until(const detail::execution_policy_base<Policy>& policy, ForwardIt first, ForwardIt last, Compare comp) {
  return detail::dispatch<detail::is_sorted_until_algorithm, detail::input<ForwardIt>, detail::callable<Compare, 2>>(
      policy, first, last, comp);
}

IMPEL_NAMESPACE_END
