// Bitmasks of a predicate's results, for select, reduce_runs and merge. Evaluating the predicate into a mask
// vectorises. A loop over the set bits then mispredicts about once for each word, where a branch would once for each
// element.
#pragma once

#include <array>
#include <cstring>

#include "../../base/segments.hpp"
#include "../../seq/prefetch.hpp"
#include "../runtime/parallel_loop.hpp"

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

/// Returns a test that is valid for `part`, which holds at most one word's elements. Most tests need no preparation.
template <class Test>
Test& prepare_test(Test& test, range /*part*/) {
  return test;
}

/// Finds segment heads among keys that have been computed beforehand.
template <class Key, class Equal>
struct buffered_heads {
  const Equal& equal;
  index first;
  Key keys[bits_per_word + 1];  // From the key before `first` on.

  bool operator()(index i) { return i == 0 || !equal(keys[i - first], keys[i - first + 1]); }
};

/// Each key takes part in two comparisons, so computed keys are buffered in order to compute them only once.
template <class Keys, class Equal, std::enable_if_t<std::is_arithmetic_v<element_t<Keys>>, int> = 0>
auto prepare_test(segment_heads<Keys, Equal>& test, range part) {
  buffered_heads<std::remove_cv_t<element_t<Keys>>, Equal> heads{test.equal, part.first, {}};
  heads.keys[0] = test.keys(detail::max<index>(part.first - 1, 0));
  for (index k = 0; k < part.size(); ++k) heads.keys[k + 1] = test.keys(part.first + k);
  return heads;
}

/// Sets a bit for each i in `chunk` where test(i) holds, and returns how many.
template <class Test>
index evaluate_mask(range chunk, Test test, mask_word* words) {
  index count = 0;
  for (index first = chunk.first; first < chunk.last; first += bits_per_word) {
    const index last = detail::min(first + bits_per_word, chunk.last);
    auto&& prepared = cpu::prepare_test(test, {first, last});
    mask_word word = 0;
    // A predicate that compares neighbours has a special case for element 0. With first > 0, the compiler drops it.
    if (first > 0 && chunk.last - first >= bits_per_word) {
      for (int half = 0; half < bits_per_word; half += 32)
        word |= mask_word{cpu::evaluate_32(first + half, prepared)} << half;
    } else {
      for (index i = first; i < last; ++i) word |= mask_word{prepared(i) ? 1U : 0U} << (i - first);
    }
    *words++ = word;
    count += IMPEL_POPCOUNT64(word);
  }
  return count;
}

/// Stores test(i) as 0 or 1 for each i in `part`, from results[0] on.
template <class Test>
void evaluate_bytes(range part, Test test, unsigned char* results) {
  constexpr bool is_buffered = !std::is_reference_v<decltype(cpu::prepare_test(test, part))>;
  for (index first = part.first, last = 0; first < part.last; first = last) {
    last = is_buffered ? detail::min(first + bits_per_word, part.last) : part.last;
    auto&& prepared = cpu::prepare_test(test, {first, last});
    // As in evaluate_mask(), the loop is faster if the compiler knows that it does not start at element 0.
    if (first == 0) results[0] = prepared(0) ? 1 : 0;
    for (index i = detail::max<index>(first, 1); i < last; ++i) results[i - part.first] = prepared(i) ? 1 : 0;
  }
}

/// The mask of a whole short range, with rank queries, for a predicate of unknown cost. All threads may evaluate it.
class ranked_bitmask {
 public:
  template <class Test>
  ranked_bitmask(const worker_pool& workers, index n, const Test& test)
      : word_count_(n / bits_per_word + 1), words_(workers, (2 + bits_per_word / 8) * word_count_) {
    // Each result is stored in a byte first, because several threads may work on the same word.
    auto* const results = reinterpret_cast<unsigned char*>(&words_[2 * word_count_]);
    std::memset(results + n, 0, static_cast<std::size_t>(word_count_ * bits_per_word - n));
    cpu::for_each_range(workers, n, cost::unknown,
                        [&test, results](range part) { cpu::evaluate_bytes(part, test, results + part.first); });
    pack(results);
  }

  const mask_word* words() const { return words_.data(); }
  bool is_set(index i) const { return (words_[i / bits_per_word] >> i % bits_per_word & 1) != 0; }

  /// The number of set bits before element i, which may be n.
  index rank(index i) const {
    const index word = i / bits_per_word;
    const index bit = i % bits_per_word;
    return static_cast<index>(words_[word_count_ + word]) +
           (bit == 0 ? 0 : IMPEL_POPCOUNT64(words_[word] << (bits_per_word - bit)));
  }

  /// The first element in [i, last) whose bit is set, or `last`.
  index next(index i, index last) const {
    for (; i < last; i += bits_per_word - i % bits_per_word) {
      const mask_word rest = words_[i / bits_per_word] >> i % bits_per_word;
      if (rest != 0) return detail::min(i + IMPEL_TRAILING_ZEROS64(rest), last);
    }
    return last;
  }

 private:
  void pack(const unsigned char* results) {
    mask_word rank = 0;
    for (index k = 0; k < word_count_; ++k) {
      words_[k] = cpu::pack_bits(results + k * bits_per_word);
      words_[word_count_ + k] = rank;
      rank += static_cast<mask_word>(IMPEL_POPCOUNT64(words_[k]));
    }
  }

  index word_count_;
  scratch_array<mask_word> words_;  // The mask, then the number of set bits before each word, then the bytes.
};

enum class bits { set, clear };

/// Calls f(i) in order for each i in `chunk` whose bit is `Wanted`. It calls prefetch_at(i) with the first element of
/// each word.
template <bits Wanted, class Prefetch, class F>
IMPEL_ALWAYS_INLINE inline void for_each_bit(range chunk, const mask_word* words, const Prefetch& prefetch_at, F&& f) {
  for (index first = chunk.first; first < chunk.last; first += bits_per_word) {
    prefetch_at(first);
    mask_word word = Wanted == bits::set ? *words++ : ~*words++;
    if (chunk.last - first < bits_per_word) word &= (mask_word{1} << (chunk.last - first)) - 1;
    for (; word != 0; word &= word - 1) f(first + IMPEL_TRAILING_ZEROS64(word));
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
  chunk_masks(const seq::host_memory& memory, int slot_count, index chunk)
      : stride_(detail::round_up(detail::divide_up(chunk, bits_per_word) + 1, 8)),
        words_(memory, stride_ * slot_count) {}

  mask_word* words(int slot) const { return &words_[slot * stride_ + 1]; }
  index count(int slot) const { return static_cast<index>(words_[slot * stride_]); }
  void set_count(int slot, index count) const { words_[slot * stride_] = static_cast<mask_word>(count); }
  /// Several threads may add at once.
  void add_count(int slot, index count) const {
    IMPEL_RELAXED_ADD(&words_[slot * stride_], static_cast<mask_word>(count));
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
