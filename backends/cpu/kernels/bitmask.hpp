// Bitmasks of a predicate's results, for select, reduce_runs and merge. Evaluating the predicate into a mask
// vectorises. A loop over the set bits then mispredicts about once for each word, where a branch would once for each
// element.
#pragma once

#include <array>
#include <cstring>

#include "../../seq/prefetch.hpp"
#include "for_each.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

using mask_word = std::uint64_t;
inline constexpr int bits_per_word = 64;

/// Packs 64 bytes, each 0 or 1, into one word. Byte k becomes bit k.
inline mask_word pack_bits(const unsigned char* bytes) {
  // The product moves the low bit of each of eight bytes into the top byte.
  constexpr mask_word gather = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 0x0102040810204080 : 0x8040201008040201;
  mask_word word = 0;
  IMPEL_DETAIL_HOST_UNROLL(8)
  for (int k = 0; k < bits_per_word; k += 8) {
    mask_word eight = 0;
    std::memcpy(&eight, bytes + k, sizeof(eight));
    word |= (eight * gather >> 56) << k;
  }
  return word;
}

/// Bit k of the result is test(first + k). The bits come from a table, because SSE has no variable shift for each lane.
template <class Test>
std::uint32_t evaluate_32(index first, Test& test) {
  static constexpr std::array<std::uint32_t, 32> bit_table = [] {
    std::array<std::uint32_t, 32> table{};
    for (std::size_t k = 0; k < 32; ++k) table[k] = 1U << k;
    return table;
  }();
  std::uint32_t mask = 0;
  for (int k = 0; k < 32; ++k)
    mask |= bit_table[static_cast<std::size_t>(k)] & (0 - static_cast<std::uint32_t>(test(first + k) ? 1 : 0));
  return mask;
}

/// Sets a bit for each i in `chunk` where test(i) holds, and returns how many.
template <class Test>
index evaluate_mask(range chunk, Test test, mask_word* words) {
  index count = 0;
  for (index first = chunk.first; first < chunk.last; first += bits_per_word) {
    mask_word word = 0;
    // A predicate that compares neighbours has a special case for element 0. With first > 0, the compiler drops it.
    if (first > 0 && chunk.last - first >= bits_per_word) {
      for (int half = 0; half < bits_per_word; half += 32)
        word |= mask_word{cpu::evaluate_32(first + half, test)} << half;
    } else {
      const index last = detail::min(first + bits_per_word, chunk.last);
      for (index i = first; i < last; ++i) word |= mask_word{test(i) ? 1U : 0U} << (i - first);
    }
    *words++ = word;
    count += __builtin_popcountll(word);
  }
  return count;
}

/// The mask of a whole short range, with rank queries, for a predicate of unknown cost. All threads may evaluate it.
class ranked_bitmask {
 public:
  template <class Test>
  ranked_bitmask(const worker_pool& workers, index n, const Test& test)
      : n_(n), words_(workers, detail::divide_up(n, bits_per_word)), ranks_(workers, n / bits_per_word + 1) {
    // Each result is stored in a byte first, because several threads may work on the same word.
    const index padded = detail::round_up(n, bits_per_word);
    const scratch_array<unsigned char> results(workers, padded);
    std::memset(results.data() + n, 0, static_cast<std::size_t>(padded - n));
    cpu::for_each_index(workers, n, [test, to = results.data()](index i) { to[i] = test(i) ? 1 : 0; });
    pack(results.data());
  }

  const mask_word* words() const { return words_.data(); }
  bool is_set(index i) const { return (words_[i / bits_per_word] >> i % bits_per_word & 1) != 0; }

  /// The number of set bits before element i, which may be n.
  index rank(index i) const {
    const index word = i / bits_per_word;
    const index bit = i % bits_per_word;
    return ranks_[word] + (bit == 0 ? 0 : __builtin_popcountll(words_[word] << (bits_per_word - bit)));
  }

  /// The first element from i on whose bit is set, or n.
  index next(index i) const {
    for (; i < n_; i += bits_per_word - i % bits_per_word) {
      const mask_word rest = words_[i / bits_per_word] >> i % bits_per_word;
      if (rest != 0) return i + __builtin_ctzll(rest);
    }
    return n_;
  }

 private:
  void pack(const unsigned char* results) {
    ranks_[0] = 0;
    for (index k = 0; k * bits_per_word < n_; ++k) {
      words_[k] = cpu::pack_bits(results + k * bits_per_word);
      if (k < n_ / bits_per_word) ranks_[k + 1] = ranks_[k] + __builtin_popcountll(words_[k]);
    }
  }

  index n_;
  scratch_array<mask_word> words_;
  scratch_array<index> ranks_;  // The number of set bits before each word.
};

enum class bits { set, clear };

/// Calls f(i) in order for each i in `chunk` whose bit is `Wanted`. It calls prefetch_at(i) with the first element of
/// each word.
template <bits Wanted, class Prefetch, class F>
void for_each_bit(range chunk, const mask_word* words, const Prefetch& prefetch_at, F&& f) {
  for (index first = chunk.first; first < chunk.last; first += bits_per_word) {
    prefetch_at(first);
    mask_word word = Wanted == bits::set ? *words++ : ~*words++;
    if (chunk.last - first < bits_per_word) word &= (mask_word{1} << (chunk.last - first)) - 1;
    for (; word != 0; word &= word - 1) f(first + __builtin_ctzll(word));
  }
}

/// Prefetches the elements that one word of a mask covers.
template <seq::access Access, class View>
void prefetch_for_word(const View& view, index first) {
  seq::prefetch<Access, bits_per_word>(view, first);
}

/// Each slot holds the mask of one chunk and its number of set bits. The spine replaces that number by an offset.
class chunk_masks {
 public:
  chunk_masks(const seq::host_memory& memory, int slots, index chunk)
      : stride_(detail::round_up(detail::divide_up(chunk, bits_per_word) + 1, 8)), words_(memory, stride_ * slots) {}

  mask_word* words(int slot) const { return &words_[slot * stride_ + 1]; }
  index count(int slot) const { return static_cast<index>(words_[slot * stride_]); }
  void set_count(int slot, index count) const { words_[slot * stride_] = static_cast<mask_word>(count); }
  /// Several threads may add at once.
  void add_count(int slot, index count) const {
    __atomic_fetch_add(&words_[slot * stride_], static_cast<mask_word>(count), __ATOMIC_RELAXED);
  }

  /// One step of an exclusive scan: replaces the count in `slot` by `total`, and adds the count to `total`.
  void scan_count(int slot, index& total) const {
    const index own = count(slot);
    set_count(slot, total);
    total += own;
  }

 private:
  index stride_;  // A multiple of a cache line.
  scratch_array<mask_word> words_;
};

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
