// The tables in which scatter_reduce's blocks keep the keys and sums of a bucket's slots (base/reducers.hpp).
#pragma once

#include "../../block/words.hpp"
#include "items.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// A block's table in shared memory. Atomics on one address take turns, so a small table has several copies of each
/// sum, and each lane uses one of them.
template <class Reducer>
struct block_table {
  using T = typename Reducer::value_type;
  using key_type = typename Reducer::key_type;
  using partial_sum = typename Reducer::partial_sum;
  static constexpr int sum_words = Reducer::sum_words;
  static constexpr int key_bytes = Reducer::has_keys ? sizeof(key_type) : 0;

  /// The entries of the arrays, each a multiple of 4.
  struct shape {
    int slot_count;  // The dummy entries follow these.
    int copy_bits;   // The base-two logarithm of the number of copies.

    IMPEL_INLINE int key_entries() const { return slot_count + dummy_entries; }
    IMPEL_INLINE int sum_entries() const { return (slot_count << copy_bits) + dummy_entries; }
    IMPEL_INLINE int bytes() const { return key_bytes * key_entries() + 4 * sum_words * sum_entries(); }
  };

  shape size;
  unsigned char* memory;

  IMPEL_KERNEL_CODE key_type* keys() const { return reinterpret_cast<key_type*>(memory); }
  IMPEL_KERNEL_CODE key_type key(std::uint32_t slot) const { return Reducer::has_keys ? keys()[slot] : 0; }
  /// The array of one word of all the sums.
  IMPEL_KERNEL_CODE std::uint32_t* words(int word) const {
    return reinterpret_cast<std::uint32_t*>(memory + key_bytes * size.key_entries()) + word * size.sum_entries();
  }
  /// This lane's dummy slot. Lanes share one only if they use different copies of it.
  template <class Group>
  IMPEL_KERNEL_CODE std::uint32_t dummy_slot(const Group& group) const {
    return size.slot_count + (group.lane() >> size.copy_bits);
  }

  template <int Threads, class Group>
  IMPEL_KERNEL_CODE void clear_keys(const Group& group) const {
    clear<Threads>(group, 0, key_bytes * size.key_entries());
  }
  template <int Threads, class Group>
  IMPEL_KERNEL_CODE void clear_sums(const Group& group) const {
    clear<Threads>(group, key_bytes * size.key_entries(), size.bytes());
  }

  /// Every lane of a warp must call this, and likewise add_terms.
  template <class Group, int Count>
  IMPEL_KERNEL_CODE void raise_keys(const Group& group, thread_items<T, Count>& items) const {
    // Keys only grow, so an outdated one costs at most a needless atomic. Most items find theirs there already.
    const std::uint32_t dummy = size.slot_count + group.lane();
    key_type own[Count];
    bool is_any_greater = false;
    IMPEL_UNROLL
    for (int k = 0; k < Count; ++k) {
      own[k] = Reducer::key_of(items.values[k]);
      const bool is_greater = own[k] > keys()[items.slot_ids[k]];
      is_any_greater |= is_greater;
      if (!is_greater) items.slot_ids[k] = dummy;
    }
    if constexpr (Group::warps_may_diverge) {
      is_any_greater = group.ballot(is_any_greater) != 0;
      if (is_any_greater) combine_repeats(group, items.slot_ids, dummy, own, greatest_key{});
    }
    if (!is_any_greater) return;
    IMPEL_UNROLL
    for (int k = 0; k < Count; ++k) group.max_shared(keys() + items.slot_ids[k], own[k]);
  }

  template <class Group, int Count>
  IMPEL_KERNEL_CODE void add_terms(const Group& group, thread_items<T, Count>& items) const {
    key_type own[Count];
    IMPEL_UNROLL
    for (int k = 0; k < Count; ++k) own[k] = key(items.slot_ids[k]);
    partial_sum terms[Count];
    Reducer::template terms_of<Count>(items.values, own, terms);
    if constexpr (Group::warps_may_diverge) {
      if (1 << size.copy_bits < Group::width)
        combine_repeats(group, items.slot_ids, dummy_slot(group), terms, total_term{});
    }

    // 64-bit atomics on shared memory are slow, so this goes word by word. The thread whose addition
    // overflows a word adds the carry to the next.
    const std::uint32_t copy = group.lane() & ((1 << size.copy_bits) - 1);
    IMPEL_UNROLL
    for (int w = 0; w < sum_words; ++w) {
      IMPEL_UNROLL
      for (int k = 0; k < Count; ++k) {
        const std::uint32_t old =
            group.add_shared(words(w) + copy + (items.slot_ids[k] << size.copy_bits), terms[k].word(w));
        if (w + 1 < sum_words) terms[k] += partial_sum::shifted(old, 32 * w);
      }
    }
  }

  /// Leaves the total of each slot's copies in its first.
  template <int Threads, class Group>
  IMPEL_KERNEL_CODE void merge_copies(const Group& group) const {
    const int copies = 1 << size.copy_bits;
    if (copies == 1) return;
    IMPEL_NO_UNROLL
    for (int slot = group.rank(); slot < size.slot_count; slot += Threads) {
      partial_sum total{};
      // Each lane starts at another copy, and so in another bank.
      for (int copy = 0; copy < copies; ++copy) total += entry(slot * copies + ((copy + group.lane()) & (copies - 1)));
      IMPEL_UNROLL
      for (int w = 0; w < sum_words; ++w) words(w)[slot * copies] = total.word(w);
    }
    group.sync();
  }

  /// Call it after merge_copies.
  IMPEL_KERNEL_CODE partial_sum sum(int slot) const { return entry(slot << size.copy_bits); }

 private:
  struct greatest_key {
    IMPEL_KERNEL_CODE key_type operator()(key_type a, key_type b) const { return detail::max(a, b); }
    template <class Group>
    IMPEL_KERNEL_CODE key_type over_warp(const Group& group, key_type key) const {
      return group.warp_max(key);
    }
  };

  struct total_term {
    IMPEL_KERNEL_CODE partial_sum operator()(partial_sum a, const partial_sum& b) const { return a += b; }
    /// The result is right in its low sum_words words. Half-words are added, so that no carry is lost.
    template <class Group>
    IMPEL_KERNEL_CODE partial_sum over_warp(const Group& group, const partial_sum& sum) const {
      partial_sum total{};
      IMPEL_UNROLL
      for (int w = 0; w + 1 < sum_words; ++w) {
        const std::int64_t low = group.warp_sum(sum.word(w) % 0x10000);
        total += partial_sum::shifted(low + std::int64_t{group.warp_sum(sum.word(w) >> 16)} * 0x10000, 32 * w);
      }
      return total += partial_sum::shifted(group.warp_sum(sum.word(sum_words - 1)), 32 * (sum_words - 1));
    }
  };

  template <int Threads, class Group>
  IMPEL_KERNEL_CODE void clear(const Group& group, int first_byte, int last_byte) const {
    IMPEL_NO_UNROLL
    for (int byte = first_byte + 16 * group.rank(); byte < last_byte; byte += 16 * Threads)
      *reinterpret_cast<raw_words<16, 16>*>(memory + byte) = {};
  }

  /// Under a hot slot or sorted indices, many of a warp's atomics would meet in one entry. If a lane's first two items
  /// share a slot, that is likely so. The warp then combines all its items of that slot, and each thread its
  /// neighbouring items of any other. An item that has been combined into another goes to `dummy`.
  template <class Group, int Count, class Term, class Combine>
  IMPEL_KERNEL_CODE void combine_repeats(const Group& group, std::uint32_t (&slot_ids)[Count], std::uint32_t dummy,
                                         Term (&terms)[Count], const Combine& combine) const {
    const auto repeats =
        group.ballot(slot_ids[0] == slot_ids[1] && slot_ids[0] < static_cast<std::uint32_t>(size.slot_count));
    if (repeats == 0) return;
    const int leader = Group::highest_bit(repeats);
    const std::uint32_t hot = group.shuffle_word(slot_ids[0], leader);
    Term total{};
    IMPEL_UNROLL
    for (int k = 0; k < Count; ++k) {
      if (slot_ids[k] != hot) continue;
      total = combine(total, terms[k]);
      slot_ids[k] = dummy;
    }
    total = combine.over_warp(group, total);
    if (group.lane() == leader) {
      slot_ids[0] = hot;
      terms[0] = total;
    }
    if (group.ballot(slot_ids[0] == slot_ids[1] && slot_ids[0] < static_cast<std::uint32_t>(size.slot_count)) == 0)
      return;
    IMPEL_UNROLL
    for (int k = 1; k < Count; ++k) {
      if (slot_ids[k] != slot_ids[k - 1]) continue;
      terms[k] = combine(terms[k], terms[k - 1]);
      slot_ids[k - 1] = dummy;
    }
  }

  IMPEL_KERNEL_CODE partial_sum entry(int position) const {
    partial_sum total{};
    IMPEL_UNROLL
    for (int w = 0; w < sum_words; ++w)
      total.limbs[w / 2] |= static_cast<std::uint64_t>(detail::signed_word<sum_words>(words(w)[position], w))
                            << w % 2 * 32;
    return total;
  }
};

/// The table in global memory in which the parts of a split bucket meet. It starts as zeros, and ends so.
template <class Reducer>
struct global_table {
  static constexpr int key_words = Reducer::has_keys ? 1 : 0;
  static constexpr int sum_words = Reducer::sum_words;
  static IMPEL_INLINE constexpr index words_for(index slot_count) { return 2 + slot_count * (key_words + sum_words); }

  std::uint64_t* words;
  int slot_count;

  IMPEL_INLINE std::uint64_t* arrivals() const { return words; }
  IMPEL_INLINE std::uint64_t* has_error() const { return words + 1; }

  template <class Group>
  IMPEL_KERNEL_CODE void raise_key(const Group& group, int slot, std::uint64_t key) const {
    if (key != 0) group.atomic_max(words + 2 + slot, key);
  }
  template <class Group>
  IMPEL_KERNEL_CODE typename Reducer::key_type key(const Group& group, int slot) const {
    return static_cast<typename Reducer::key_type>(group.load(words + 2 + slot));
  }

  /// Each 32-bit word of the partial sums is added up in 64 bits, so that no carry passes between atomics.
  template <class Group>
  IMPEL_KERNEL_CODE void add(const Group& group, int slot, const typename Reducer::partial_sum& sum) const {
    IMPEL_UNROLL
    for (int w = 0; w < sum_words; ++w) {
      const std::int64_t term = detail::signed_word<sum_words>(sum.word(w), w);
      if (term != 0) group.add(sum_word(w, slot), static_cast<std::uint64_t>(term));
    }
  }
  template <class Group>
  IMPEL_KERNEL_CODE total_sum sum(const Group& group, int slot) const {
    total_sum total{};
    IMPEL_UNROLL
    for (int w = 0; w < sum_words; ++w)
      total += total_sum::shifted(static_cast<std::int64_t>(group.load(sum_word(w, slot))), 32 * w);
    return total;
  }

 private:
  IMPEL_INLINE std::uint64_t* sum_word(int word, int slot) const {
    return words + 2 + (key_words + word) * slot_count + slot;
  }
};

IMPEL_TUNED_NAMESPACE_END
