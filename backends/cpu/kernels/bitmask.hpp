// A predicate's answers as bits. The tests vectorise, and acting on the bits mispredicts once a word, not once an
// element.
#pragma once

#include <array>
#include <cstring>

#include "../../seq/prefetch.hpp"
#include "for_each.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

using mark_word = std::uint64_t;
inline constexpr int marks_per_word = 64;

/// Bit k is byte k, each 0 or 1.
inline mark_word pack_marks(const unsigned char* bytes) {
  // The product moves the low bit of each of eight bytes into the top byte.
  constexpr mark_word gather = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 0x0102040810204080 : 0x8040201008040201;
  mark_word word = 0;
  IMPEL_DETAIL_HOST_UNROLL(8)
  for (int k = 0; k < marks_per_word; k += 8) {
    mark_word eight = 0;
    std::memcpy(&eight, bytes + k, sizeof(eight));
    word |= (eight * gather >> 56) << k;
  }
  return word;
}

/// Bit k is test(first + k). The bits come from a table, since not every vector unit can shift each lane differently.
template <class Test>
std::uint32_t mark_32(index first, Test& test) {
  static constexpr std::array<std::uint32_t, 32> bits = [] {
    std::array<std::uint32_t, 32> table{};
    for (std::size_t k = 0; k < 32; ++k) table[k] = 1U << k;
    return table;
  }();
  std::uint32_t marks = 0;
  for (int k = 0; k < 32; ++k)
    marks |= bits[static_cast<std::size_t>(k)] & (0 - static_cast<std::uint32_t>(test(first + k) ? 1 : 0));
  return marks;
}

/// Sets a bit for each i in `chunk` where test(i) holds, and returns how many.
template <class Test>
index mark(range chunk, Test test, mark_word* words) {
  index count = 0;
  for (index first = chunk.first; first < chunk.last; first += marks_per_word) {
    mark_word word = 0;
    // Tests that compare neighbours treat element 0 apart. Knowing that it is not here lets the compiler drop that.
    if (first > 0 && chunk.last - first >= marks_per_word) {
      for (int half = 0; half < marks_per_word; half += 32) word |= mark_word{cpu::mark_32(first + half, test)} << half;
    } else {
      const index last = detail::min(first + marks_per_word, chunk.last);
      for (index i = first; i < last; ++i) word |= mark_word{test(i) ? 1U : 0U} << (i - first);
    }
    *words++ = word;
    count += __builtin_popcountll(word);
  }
  return count;
}

/// The marks of a whole short range, for a test of unknown cost. All threads take part, however few the elements.
class short_marks {
 public:
  template <class Test>
  short_marks(const worker_pool& workers, index n, const Test& test)
      : n_(n), words_(workers, detail::divide_up(n, marks_per_word)), ranks_(workers, n / marks_per_word + 1) {
    // Each answer goes to a byte first, since several threads may share a word.
    const index padded = detail::round_up(n, marks_per_word);
    const scratch_array<unsigned char> answers(workers, padded);
    std::memset(answers.data() + n, 0, static_cast<std::size_t>(padded - n));
    cpu::for_each_index(workers, n, [test, to = answers.data()](index i) { to[i] = test(i) ? 1 : 0; });
    pack(answers.data());
  }

  const mark_word* words() const { return words_.data(); }
  bool is_set(index i) const { return (words_[i / marks_per_word] >> i % marks_per_word & 1) != 0; }

  /// The number of marks before element i, which may be n.
  index rank(index i) const {
    const index word = i / marks_per_word;
    const index bit = i % marks_per_word;
    return ranks_[word] + (bit == 0 ? 0 : __builtin_popcountll(words_[word] << (marks_per_word - bit)));
  }

  /// The first marked element from i on, or n.
  index next(index i) const {
    for (; i < n_; i += marks_per_word - i % marks_per_word) {
      const mark_word rest = words_[i / marks_per_word] >> i % marks_per_word;
      if (rest != 0) return i + __builtin_ctzll(rest);
    }
    return n_;
  }

 private:
  void pack(const unsigned char* answers) {
    ranks_[0] = 0;
    for (index k = 0; k * marks_per_word < n_; ++k) {
      words_[k] = cpu::pack_marks(answers + k * marks_per_word);
      if (k < n_ / marks_per_word) ranks_[k + 1] = ranks_[k] + __builtin_popcountll(words_[k]);
    }
  }

  index n_;
  scratch_array<mark_word> words_;
  scratch_array<index> ranks_;  // of each word's first element
};

enum class marks { set, clear };

/// Calls f(i), in order, for each i in `chunk` whose bit is as `Wanted`, and ask(i) before each word's elements.
template <marks Wanted, class Ask, class F>
void for_each_marked(range chunk, const mark_word* words, const Ask& ask, F&& f) {
  for (index first = chunk.first; first < chunk.last; first += marks_per_word) {
    ask(first);
    mark_word word = Wanted == marks::set ? *words++ : ~*words++;
    if (chunk.last - first < marks_per_word) word &= (mark_word{1} << (chunk.last - first)) - 1;
    for (; word != 0; word &= word - 1) f(first + __builtin_ctzll(word));
  }
}

template <seq::purpose Purpose, class View>
void prefetch_word(const View& view, index first) {
  seq::prefetch<Purpose, marks_per_word>(view, first);
}

/// Slots for the bits of one chunk and their count, which the plan of a round replaces by the count before the chunk.
class mark_table {
 public:
  mark_table(const seq::host_memory& memory, int slots, index chunk)
      : stride_(detail::round_up(detail::divide_up(chunk, marks_per_word) + 1, 8)), words_(memory, stride_ * slots) {}

  mark_word* words(int slot) const { return &words_[slot * stride_ + 1]; }
  index count(int slot) const { return static_cast<index>(words_[slot * stride_]); }
  void set_count(int slot, index count) const { words_[slot * stride_] = static_cast<mark_word>(count); }
  /// Several threads may add at once.
  void add_count(int slot, index count) const {
    __atomic_fetch_add(&words_[slot * stride_], static_cast<mark_word>(count), __ATOMIC_RELAXED);
  }

  /// Gives `slot` the marks counted so far as its offset, and adds its own to them.
  void place(int slot, index& total) const {
    const index own = count(slot);
    set_count(slot, total);
    total += own;
  }

 private:
  index stride_;  // whole cache lines
  scratch_array<mark_word> words_;
};

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
