/// \file
/// Every subset of Size positions or elements, as a random-access range that takes no memory.
///
///     auto triples = impel::combinations<3>(n);          // {0, 1, 2}, {0, 1, 3}, ... as impel::combination<3>
///     auto pairs = impel::combinations<2>(first, last);  // of elements, as impel::combination<2, T>
///     auto subsets = impel::combinations(n, m);          // m at run time, as impel::combination_up_to<64>
///
/// The order is lexicographic, and each subset ascends. Size > n gives an empty range, and Size = 0 one empty subset. A
/// count of 2^63 or more throws std::length_error. combinations<Most>(n, m) reserves space for `Most` members instead
/// of 64, which is faster. Elements are trivially copyable. To reduce a function of all pairs, reduce_pairs.hpp is much
/// faster.
///
/// ```cpp
/// for (auto pair : impel::combinations<2>(3)) std::cout << pair[0] << pair[1] << ' ';  // Prints: 01 02 12
/// ```
#pragma once

#include <cmath>
#include <stdexcept>
#include <string>

#include "detail/algorithms/common/algorithm.hpp"
#include "detail/primitives/views.hpp"
#include "iterator/counting_iterator.hpp"
#include "iterator/iterator_facade.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Returns C(n, k), which must fit in 63 bits. No intermediate value overflows then.
IMPEL_INLINE std::uint64_t
binomial(std::uint64_t n, int k) {
  if (n < static_cast<std::uint64_t>(k)) return 0;
  std::uint64_t count = 1;
  for (std::uint64_t i = 1; i <= static_cast<std::uint64_t>(k); ++i) {
    const std::uint64_t factor = n - static_cast<std::uint64_t>(k) + i;
    count = count / i * factor + count % i * factor / i;
  }
  return count;
}

inline index
count_combinations(index n, index m, std::size_t most) {
  const std::string call = "impel: combinations of " + std::to_string(m) + " out of " + std::to_string(n);
  if (n < 0 || m < 0) throw std::invalid_argument(call + ": neither number may be negative");
  if (m > n) return 0;
  if (static_cast<std::size_t>(m) > most) {
    throw std::length_error(call + ": these subsets have room for " + std::to_string(most) + " members");
  }
  index count = 1;
  for (index i = 1; i <= m; ++i) {
    index whole = 0;
    index rest = 0;
    if (IMPEL_MUL_OVERFLOW(count / i, n - m + i, &whole) || IMPEL_MUL_OVERFLOW(count % i, n - m + i, &rest) ||
        IMPEL_ADD_OVERFLOW(whole, rest / i, &count)) {
      throw std::length_error(call + ": there are 2^63 or more");
    }
  }
  return count;
}

/// Extracts one digit of the combinatorial number system: returns the largest c below `bound` with C(c, k) <= rest, and
/// subtracts C(c, k) from `rest`.
IMPEL_INLINE std::uint64_t
take_digit(std::uint64_t& rest, int k, std::uint64_t bound) {
  std::uint64_t c = rest;
  if (k == 2) {
    c = detail::clamp<std::uint64_t>(static_cast<std::uint64_t>(::sqrtf(2 * static_cast<float>(rest))), 1, bound - 1);
    while (c * (c - 1) / 2 > rest) --c;
    while (c + 1 < bound && c * (c + 1) / 2 <= rest) ++c;
  } else if (k > 2) {
    const auto fits = [&](std::uint64_t candidate) { return detail::binomial(candidate, k) <= rest; };
    c = detail::bisect(static_cast<std::uint64_t>(k), bound, fits) - 1;
  }
  rest -= detail::binomial(c, k);
  return c;
}

namespace adl {
template <class Subset, class Elements>
class combination_iterator;

template <class T, std::size_t Capacity, class Subset>
class subset_members {
  static_assert(is_bytewise_v<T>, "impel: combinations of elements need trivially copyable ones. Combine positions");

 public:
  using value_type = T;

  IMPEL_INLINE T& operator[](std::size_t k) { return members_[k].value; }
  IMPEL_INLINE const T& operator[](std::size_t k) const { return members_[k].value; }
  IMPEL_INLINE const T* begin() const { return __builtin_addressof(members_[0].value); }
  IMPEL_INLINE const T* end() const { return begin() + static_cast<const Subset&>(*this).size(); }

  IMPEL_INLINE friend bool operator==(const Subset& left, const Subset& right) {
    std::size_t k = 0;
    while (k < left.size() && k < right.size() && left[k] == right[k]) ++k;
    return k == left.size() && k == right.size();
  }
  IMPEL_INLINE friend bool operator!=(const Subset& left, const Subset& right) { return !(left == right); }

 private:
  template <class, class>
  friend class combination_iterator;

  slot<T> members_[Capacity > 0 ? Capacity : 1];
};
}  // namespace adl

}  // namespace detail

template <std::size_t Size, class T = std::int64_t>
class combination : public detail::subset_members<T, Size, combination<Size, T>> {
 public:
  combination() = default;
  static IMPEL_INLINE constexpr std::size_t size() { return Size; }

 private:
  template <class, class>
  friend class detail::adl::combination_iterator;
  IMPEL_INLINE explicit combination(int /*size*/) {}
};

template <std::size_t Most, class T = std::int64_t>
class combination_up_to : public detail::subset_members<T, Most, combination_up_to<Most, T>> {
 public:
  combination_up_to() = default;
  IMPEL_INLINE std::size_t size() const { return size_; }

 private:
  template <class, class>
  friend class detail::adl::combination_iterator;
  IMPEL_INLINE explicit combination_up_to(int size) : size_(static_cast<std::size_t>(size)) {}

  std::size_t size_ = 0;
};

namespace detail {

namespace adl {
template <class Subset, class Elements>
class combination_iterator
    : public iterator_facade<combination_iterator<Subset, Elements>, Subset, iterator_system_t<Elements>,
                             random_access_traversal_tag, Subset, std::int64_t> {
 public:
  combination_iterator() = default;
  IMPEL_INLINE combination_iterator(Elements elements, index n, int m, index count)
      : elements_(elements), n_(n), count_(count), m_(m) {}

 private:
  friend class impel::iterator_core_access;

  // Lexicographic order is the order of the combinatorial number system if subsets and positions are both counted from
  // the end.
  IMPEL_INLINE Subset dereference() const {
    Subset subset(m_);
    const auto m = static_cast<int>(subset.size());
    auto rest = static_cast<std::uint64_t>(count_ - 1 - rank_);
    auto digit = static_cast<std::uint64_t>(n_);
    for (int k = 0; k < m; ++k) {
      digit = detail::take_digit(rest, m - k, digit);
      subset.members_[k].put(detail::unwrap(*(elements_ + (n_ - 1 - static_cast<index>(digit)))));
    }
    return subset;
  }

  IMPEL_INLINE void increment() { ++rank_; }
  IMPEL_INLINE void decrement() { --rank_; }
  IMPEL_INLINE void advance(index steps) { rank_ += steps; }
  IMPEL_INLINE index distance_to(const combination_iterator& other) const { return other.rank_ - rank_; }
  IMPEL_INLINE bool equal(const combination_iterator& other) const { return rank_ == other.rank_; }

  Elements elements_{};
  index n_ = 0;
  index count_ = 0;
  index rank_ = 0;
  int m_ = 0;
};
}  // namespace adl

}  // namespace detail

template <class Subset, class Elements = counting_iterator<std::int64_t>>
class combination_range {
 public:
  using value_type = Subset;
  using iterator = detail::combination_iterator<Subset, Elements>;

  combination_range(Elements elements, std::int64_t n, std::int64_t m, std::size_t most)
      : size_(detail::count_combinations(n, m, most)), first_(elements, n, static_cast<int>(m), size_) {}

  IMPEL_INLINE iterator begin() const { return first_; }
  IMPEL_INLINE iterator end() const { return first_ + size_; }
  IMPEL_INLINE std::int64_t size() const { return size_; }
  IMPEL_INLINE bool empty() const { return size_ == 0; }
  IMPEL_INLINE Subset operator[](std::int64_t rank) const { return first_[rank]; }

 private:
  std::int64_t size_;
  iterator first_;
};

template <std::size_t Size>
combination_range<combination<Size>>
combinations(std::int64_t n) {
  return {counting_iterator<std::int64_t>(0), n, Size, Size};
}

template <std::size_t Most = 64>
combination_range<combination_up_to<Most>>
combinations(std::int64_t n, std::int64_t m) {
  return {counting_iterator<std::int64_t>(0), n, m, Most};
}

template <std::size_t Size, class Iterator, detail::require<detail::is_iterator_v<Iterator>> = 0>
combination_range<combination<Size, iterator_value_t<Iterator>>, Iterator>
combinations(Iterator first, Iterator last) {
  return {first, last - first, Size, Size};
}

template <std::size_t Most = 64, class Iterator, detail::require<detail::is_iterator_v<Iterator>> = 0>
combination_range<combination_up_to<Most, iterator_value_t<Iterator>>, Iterator>
combinations(Iterator first, Iterator last, std::int64_t m) {
  return {first, last - first, m, Most};
}

IMPEL_NAMESPACE_END
