// A value as the 32-bit words that shuffles, status words and notices carry.
#pragma once

#include "../../base/integers.hpp"
#include "../../base/segments.hpp"
#include "../../base/storage.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

template <class T>
struct words_of {
  static constexpr int count = static_cast<int>(detail::divide_up(sizeof(T), 4));
  std::uint32_t words[count];

  IMPEL_INLINE void pack(const slot<T>& from) {
    words[count - 1] = 0;
    __builtin_memcpy(words, static_cast<const void*>(&from), sizeof(T));
  }
  IMPEL_INLINE void unpack(slot<T>& to) const { __builtin_memcpy(static_cast<void*>(&to), words, sizeof(T)); }
};

/// Without the padding, which is as wide as the value's alignment.
template <class T>
struct words_of<flagged<T>> {
  static constexpr int count = static_cast<int>(sizeof(T) / 4 + 1);
  std::uint32_t words[count];

  IMPEL_INLINE void pack(const slot<flagged<T>>& from) {
    words[count - 1] = 0;
    __builtin_memcpy(words, static_cast<const void*>(&from), sizeof(T) + 1);
  }
  IMPEL_INLINE void unpack(slot<flagged<T>>& to) const {
    __builtin_memcpy(static_cast<void*>(&to), words, sizeof(T) + 1);
  }
};

/// As many bytes as some type has, and as aligned.
template <std::size_t Size, std::size_t Alignment>
struct alignas(Alignment) raw_words {
  using word = unsigned_of<detail::min<std::size_t>(Alignment, 4)>;
  word words[Size / sizeof(word)];
};

/// Copies a slot, whether or not it holds a value.
template <class T>
IMPEL_INLINE void copy_slot(const slot<T>& from, slot<T>& to) {
  __builtin_memcpy(static_cast<void*>(&to), static_cast<const void*>(&from), sizeof(to));
}

/// For slots that may get no value: a register that is set on only some paths stays live from the kernel's start.
template <class T>
IMPEL_INLINE void zero_fill(slot<T>& room) {
  __builtin_memset(static_cast<void*>(&room), 0, sizeof(room));
}
template <class T, int Count>
IMPEL_KERNEL_CODE void zero_fill(slot<T> (&slots)[Count]) {
  IMPEL_UNROLL
  for (slot<T>& room : slots) gpu::zero_fill(room);
}

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
