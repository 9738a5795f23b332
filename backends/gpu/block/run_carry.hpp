// The value that reduce-by-key scans. A run is a sequence of equal keys, and its first element is its head.
#pragma once

#include "words.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// What a range of elements carries over to the elements after it.
template <class T>
struct run_carry {
  T value;      // The reduction of the values from the range's last head on, or of all values if it has no head.
  index heads;  // The number of heads in the range.
};

/// A carry is shuffled and published without the padding between its members.
template <class T>
struct words_of<run_carry<T>> {
  static constexpr int value_words = static_cast<int>(detail::divide_up(sizeof(T), 4));
  static constexpr int count = value_words + 2;
  std::uint32_t words[count];

  IMPEL_INLINE void pack(const slot<run_carry<T>>& from) {
    words[value_words - 1] = 0;
    __builtin_memcpy(words, static_cast<const void*>(&from), sizeof(T));
    __builtin_memcpy(words + value_words, &from.value.heads, sizeof(index));
  }
  IMPEL_INLINE void unpack(slot<run_carry<T>>& to) const {
    __builtin_memcpy(static_cast<void*>(&to), words, sizeof(T));
    __builtin_memcpy(&to.value.heads, words + value_words, sizeof(index));
  }
};

template <class Op>
struct combine_carries {
  Op op;

  template <class T>
  IMPEL_KERNEL_CODE run_carry<T> operator()(run_carry<T> left, run_carry<T> right) const {
    if (right.heads > 0) return {right.value, left.heads + right.heads};
    return {op(left.value, right.value), left.heads};
  }
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
