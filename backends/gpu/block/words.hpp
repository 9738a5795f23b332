// Access to the bytes of a value of any type. Shuffles, status words and pinned results carry them as 32-bit words.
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
    IMPEL_MEMCPY(words, static_cast<const void*>(&from), sizeof(T));
  }
  IMPEL_INLINE void unpack(slot<T>& to) const { IMPEL_MEMCPY(static_cast<void*>(&to), words, sizeof(T)); }
};

/// A flagged value leaves out the padding after its flag.
template <class T>
struct words_of<flagged<T>> {
  static constexpr int count = static_cast<int>(sizeof(T) / 4 + 1);
  std::uint32_t words[count];

  IMPEL_INLINE void pack(const slot<flagged<T>>& from) {
    words[count - 1] = 0;
    IMPEL_MEMCPY(words, static_cast<const void*>(&from), sizeof(T) + 1);
  }
  IMPEL_INLINE void unpack(slot<flagged<T>>& to) const { IMPEL_MEMCPY(static_cast<void*>(&to), words, sizeof(T) + 1); }
};

/// Stands in for any type of this size and alignment, so that one kernel can move them all.
template <std::size_t Size, std::size_t Alignment>
struct alignas(Alignment) raw_words {
  using word = unsigned_of<detail::min<std::size_t>(Alignment, 4)>;
  word words[Size / sizeof(word)];
};

/// Copies a slot, whether or not it holds a value.
template <class T>
IMPEL_INLINE void copy_slot(const slot<T>& from, slot<T>& to) {
  IMPEL_MEMCPY(static_cast<void*>(&to), static_cast<const void*>(&from), sizeof(to));
}

/// Initialises a slot that may never get a value. A register that is written on only some paths counts as live from the
/// start of the kernel, which raises the register count.
template <class T>
IMPEL_INLINE void zero_fill(slot<T>& target) {
  IMPEL_MEMSET(static_cast<void*>(&target), 0, sizeof(target));
}
template <class T, int Count>
IMPEL_KERNEL_CODE void zero_fill(slot<T> (&targets)[Count]) {
  IMPEL_UNROLL
  for (slot<T>& target : targets) gpu::zero_fill(target);
}

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
