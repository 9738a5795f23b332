// The items of a scatter_reduce, each an index with a value: how a thread loads them, and how they are stored between
// kernels.
#pragma once

#include "../../../base/arena.hpp"
#include "../../../base/reducers.hpp"
#include "../../../base/slot_window.hpp"
#include "../../block/arrays.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// A thread loads up to this many consecutive items together.
inline constexpr int item_vector = 4;
/// A table in shared memory has a dummy entry for each lane. An item that a block has no use for goes there, which is
/// faster than a branch around each atomic.
inline constexpr int dummy_entries = 64;

template <class T, int Count>
struct thread_items {
  std::uint32_t slot_ids[Count];
  T values[Count];
};

/// Stands for the values of items that are packed into the words of their map, above their slots.
template <class T>
struct packed_values {
  static IMPEL_INLINE std::uint64_t pack(std::uint32_t slot, T value) {
    return std::uint64_t{detail::bit_cast<unsigned_of<sizeof(T)>>(value)} << 32 | slot;
  }
  static IMPEL_INLINE T unpack(std::uint64_t word) {
    return detail::bit_cast<T>(static_cast<unsigned_of<sizeof(T)>>(word >> 32));
  }
};

template <class Values>
inline constexpr bool is_packed_v = false;
template <class T>
inline constexpr bool is_packed_v<packed_values<T>> = true;

template <class Map, class Values>
struct item_source {
  static constexpr bool is_packed = is_packed_v<Values>;
  using index_word = std::conditional_t<is_packed, std::uint32_t, index_word_t<value_t<Map>>>;
  /// No array takes more than one access for a vector, so that each of a warp's accesses is contiguous.
  static constexpr int vector = arrays_of<Map>::bytes > 4 || arrays_of<Values>::bytes > 4 ? 2 : item_vector;

  Map map;
  Values values;
  bool is_aligned;

  template <class T>
  IMPEL_KERNEL_CODE void read(index i, index_word& position, T& value) const {
    read_from(map, values, i, position, value);
  }

  /// Loads this thread's items of the tile that starts at `first`, a multiple of item_vector. A warp takes consecutive
  /// items. Slots count from the start of the window, and go up to `unused`, which is also that of a missing item.
  /// Returns whether any index is out of range.
  template <class Group, class T, int Count>
  IMPEL_KERNEL_CODE bool load(const Group& group, index first, index last, const slot_window& window,
                              std::uint32_t unused, thread_items<T, Count>& items) const {
    constexpr int stride = Group::width * vector;
    const auto offset = [](int k) { return k / vector * stride + k % vector; };
    first += group.warp() * Group::width * Count + group.lane() * vector;
    index_word greatest = 0;
    const auto slot_of = [&](index_word position) {
      greatest = detail::max(greatest, position);
      return static_cast<std::uint32_t>(
          detail::min<index_word>(position - static_cast<index_word>(window.first), unused));
    };

    if (const int end = offset(Count - 1) + 1; is_aligned && first + end <= last) {
      // The offsets count back from the end, because nvcc breaks up a vector at the offset 0.
      const auto own_map = detail::aligned_from<vector>(map, first + end);
      const auto own_values = detail::aligned_from<vector>(values, first + end);
      index_word positions[Count];
      IMPEL_UNROLL
      for (int k = 0; k < Count; ++k) read_from(own_map, own_values, offset(k) - end, positions[k], items.values[k]);
      IMPEL_UNROLL
      for (int k = 0; k < Count; ++k) items.slot_ids[k] = slot_of(positions[k]);
    } else {
      // A thread reads the last item in place of each that is missing, so that no load has to wait for a branch.
      const auto present = static_cast<int>(detail::clamp<index>(last - first, 0, Group::width * Count));
      const index start = present > 0 ? first : last - 1;
      index_word positions[Count];
      IMPEL_UNROLL
      for (int k = 0; k < Count; ++k)
        read(start + detail::max(detail::min(offset(k), present - 1), 0), positions[k], items.values[k]);
      IMPEL_UNROLL
      for (int k = 0; k < Count; ++k) {
        const std::uint32_t slot = slot_of(positions[k]);
        items.slot_ids[k] = offset(k) < present ? slot : unused;
      }
      // Without this, the compiler may merge the ends of the two branches, and so break up the vector loads.
      items.slot_ids[0] = Group::opaque(items.slot_ids[0]);
    }
    return greatest >= window.limit;
  }

  template <class Group>
  IMPEL_KERNEL_CODE void prefetch(const Group& group, index first, int count, index last) const {
    gpu::prefetch(group, map, first, count, last);
    gpu::prefetch(group, values, first, count, last);
  }

 private:
  template <class SomeMap, class SomeValues, class T>
  static IMPEL_KERNEL_CODE void read_from(const SomeMap& some_map, [[maybe_unused]] const SomeValues& some_values,
                                          index i, index_word& position, T& value) {
    if constexpr (is_packed) {
      const std::uint64_t word = some_map(i);
      position = static_cast<index_word>(word);
      value = Values::unpack(word);
    } else {
      position = static_cast<index_word>(some_map(i));
      value = static_cast<T>(some_values(i));
    }
  }
};

template <class Map, class Values>
item_source<Map, Values> make_item_source(const Map& map, const Values& values) {
  constexpr int vector = item_source<Map, Values>::vector;
  return {map, values, gpu::is_vector_aligned<vector>(map) && gpu::is_vector_aligned<vector>(values)};
}

/// Items in global or shared memory. A value of up to 32 bits shares a word with its slot, so one access moves both.
template <class T, bool = sizeof(T) <= 4>
struct item_buffer {
  static constexpr int item_bytes = 8;
  using source_type = item_source<span<const std::uint64_t>, packed_values<T>>;
  std::uint64_t* words;

  static IMPEL_INLINE item_buffer at(unsigned char* memory, index /*count*/) {
    return {reinterpret_cast<std::uint64_t*>(memory)};
  }
  IMPEL_INLINE source_type source() const { return {{words}, {}, true}; }
  IMPEL_INLINE void store(index i, std::uint32_t slot, T value) const {
    words[i] = packed_values<T>::pack(slot, value);
  }
};

template <class T>
struct item_buffer<T, false> {
  static constexpr int item_bytes = sizeof(T) + 4;
  using source_type = item_source<span<const std::uint32_t>, span<const T>>;
  T* values;
  std::uint32_t* slot_ids;

  /// `count` must be even.
  static IMPEL_INLINE item_buffer at(unsigned char* memory, index count) {
    return {reinterpret_cast<T*>(memory), reinterpret_cast<std::uint32_t*>(memory + count * sizeof(T))};
  }
  IMPEL_INLINE source_type source() const { return {{slot_ids}, {values}, true}; }
  IMPEL_INLINE void store(index i, std::uint32_t slot, T value) const {
    slot_ids[i] = slot;
    values[i] = value;
  }
};

template <class T>
item_buffer<T> take_item_buffer(arena& memory, index n) {
  const index count = detail::round_up(n, item_vector);
  unsigned char* const block = memory.take<unsigned char>(count * item_buffer<T>::item_bytes);
  return item_buffer<T>::at(block, block != nullptr ? count : 0);
}

/// Divides slots into buckets of `slot_count` consecutive ones. The division is a multiplication (Granlund and
/// Montgomery, 1994), which is exact below 2^31.
struct bucket_map {
  int slot_count;
  std::uint32_t reciprocal;
  int shift;

  /// `slot_count` must be at least 2.
  static bucket_map of_size(index slot_count) {
    const int shift = detail::log2_of(slot_count - 1);
    return {static_cast<int>(slot_count),
            static_cast<std::uint32_t>(detail::divide_up(index{1} << (32 + shift), slot_count)), shift};
  }
  /// With `coarse_bits`, this gives the number of a group of 2^coarse_bits buckets.
  IMPEL_INLINE std::uint32_t bucket_of(std::uint32_t slot, int coarse_bits = 0) const {
    return static_cast<std::uint32_t>(std::uint64_t{slot} * reciprocal >> 32) >> (shift + coarse_bits);
  }
  IMPEL_INLINE std::uint32_t first_slot(std::uint32_t bucket) const { return bucket * slot_count; }
};

IMPEL_TUNED_NAMESPACE_END
