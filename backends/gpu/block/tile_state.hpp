// The tile state of the decoupled look-back (look_back.hpp): an array in global memory, in whose entries blocks publish
// aggregates for later blocks to read.
//
// An entry is a sequence of 64-bit status words. Each holds the call's epoch and 32 bits of the value, so it shows by
// itself whether it is valid. A value of any size can therefore be published with relaxed stores and no fence.
#pragma once

#include "../runtime/call_buffers.hpp"
#include "prefix.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class T>
class tile_state {
 public:
  static constexpr int words_per_entry = words_of<T>::count;

  tile_state() = default;
  explicit tile_state(const grid_state& memory) : status_(memory.status), epoch_(memory.epoch) {}

  /// Only one thread may publish an entry.
  template <class Group>
  IMPEL_KERNEL_CODE void publish(const Group& group, std::uint32_t entry, const slot<T>& aggregate) const {
    words_of<T> value;
    value.pack(aggregate);
    IMPEL_UNROLL
    for (int w = 0; w < words_per_entry; ++w) {
      group.store(address(entry) + w, std::uint64_t{epoch_} << 32 | value.words[w]);
    }
  }

  /// Reads an entry's first status word without waiting for it.
  template <class Group>
  IMPEL_KERNEL_CODE std::uint64_t first_word(const Group& group, std::uint32_t entry) const {
    return group.load(address(entry));
  }
  IMPEL_KERNEL_CODE bool is_valid(std::uint64_t word) const { return word >> 32 == epoch_; }

  /// A whole warp waits for `count` entries, and lane i receives entry `first + i`.
  ///
  /// In a segmented scan, the entries before the last one with a segment head do not matter, so the wait ends without
  /// them. Their lanes receive copies of that entry, and the function returns true.
  template <class Group>
  IMPEL_KERNEL_CODE bool wait(const Group& group, std::uint32_t first, int count, slot<T>& aggregate) const {
    const std::uint64_t* entry = address(first + group.lane());
    bool missing = group.lane() < count;
    do {
      if (missing) {
        words_of<T> value;
        missing = false;
        IMPEL_UNROLL
        for (int w = 0; w < words_per_entry; ++w) {
          const std::uint64_t word = group.load(entry + w);
          missing |= !is_valid(word);
          value.words[w] = static_cast<std::uint32_t>(word);
        }
        value.unpack(aggregate);
      }
      if constexpr (is_flagged_v<T>) {
        const auto heads = group.ballot(group.lane() < count && !missing && aggregate.value.head);
        if (heads != 0 && group.ballot(missing) >> Group::highest_bit(heads) == 0) {
          slot<T> head;
          gpu::shuffle(group, aggregate, Group::highest_bit(heads), head);
          if (group.lane() < Group::highest_bit(heads)) aggregate.put(head.value);
          return true;
        }
      }
    } while (group.ballot(missing) != 0);
    return false;
  }

 private:
  IMPEL_KERNEL_CODE std::uint64_t* address(std::uint32_t entry) const {
    return status_ + index{entry} * words_per_entry;
  }

  std::uint64_t* status_ = nullptr;
  std::uint32_t epoch_ = 0;
};

IMPEL_TUNED_NAMESPACE_END
