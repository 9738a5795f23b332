// The memory layout of the concurrent hash table (hash_table.hpp): its entries, buckets and slot numbers.
#pragma once

#include "../../detail/dispatch/kernel_side.hpp"
#include "../../detail/primitives/runtime.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::concurrent {

// For the types that reach users, as in detail/config.hpp.
namespace adl {}
using namespace adl;

/// A value stored as words that are loaded and stored atomically, so that threads may read it while another writes it.
/// A value of several words can then be torn.
template <class T>
struct atomic_words {
  static_assert(is_bytewise_v<T>, "impel: a concurrent container's keys and values must be trivially copyable");
  using word = std::conditional_t<detail::divide_up(sizeof(T), 4) % 2 == 0, std::uint64_t, std::uint32_t>;
  static constexpr std::size_t count = detail::divide_up(sizeof(T), sizeof(word));
  word words[count];

  static IMPEL_INLINE atomic_words of(const T& value) {
    atomic_words copy{};
    IMPEL_MEMCPY(copy.words, static_cast<const void*>(__builtin_addressof(value)), sizeof(T));
    return copy;
  }
  /// Reads with plain loads. No thread may be writing.
  IMPEL_INLINE T get() const {
    slot<T> storage;
    IMPEL_MEMCPY(static_cast<void*>(&storage), words, sizeof(T));
    return storage.value;
  }

  IMPEL_INLINE T load() const {
    atomic_words copy;
    IMPEL_UNROLL
    for (std::size_t w = 0; w < count; ++w) copy.words[w] = this_thread::load(words + w);
    return copy.get();
  }
  IMPEL_INLINE void store(const T& value) {
    const atomic_words copy = of(value);
    IMPEL_UNROLL
    for (std::size_t w = 0; w < count; ++w) this_thread::store(words + w, copy.words[w]);
  }
};

namespace adl {
struct no_value {};
}  // namespace adl

template <class Key, class Value>
struct entry {
  atomic_words<Key> key;
  atomic_words<Value> value;
};
template <class Key>
struct entry<Key, no_value> {
  atomic_words<Key> key;
};

template <class Key, class Value>
IMPEL_INLINE Value value_in([[maybe_unused]] const entry<Key, Value>& stored) {
  if constexpr (std::is_same_v<Value, no_value>) {
    return {};
  } else {
    return stored.value.get();
  }
}

template <class Entry>
struct alignas(sizeof(Entry) <= 16 ? 8 * floor_power_of_two(sizeof(Entry)) : 8) bucket {
  static constexpr int slot_count = sizeof(Entry) == 4 ? 6 : 7;
  // from the high bits down: the version, the list's first slot, and two bits of state for each slot
  std::uint64_t header;
  Entry entries[slot_count];
};

/// Identifies a slot as 8 * bucket + position + 1. Zero means no slot.
using slot_id = std::uint32_t;

}  // namespace detail::concurrent
IMPEL_NAMESPACE_END
