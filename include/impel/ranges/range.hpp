/// \file
/// What a range is: anything over which a range-based `for` can loop. Vectors, the standard containers, spans, grids
/// and the views that keep random access are ranges, and `subrange` makes one of two iterators.
///
/// A range belongs to the system of its iterators. A span of raw pointers is therefore a host range, unless the call
/// has a device policy.
///
/// An algorithm accepts a temporary range. If it would return an iterator into one that owned its elements, it returns
/// `dangling` in its place.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>

#include "../detail/dispatch/select_system.hpp"
#include "../iterator/iterator_traits.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Range>
using member_size_t = decltype(std::declval<Range&>().size());

/// Finds `begin` and `end` as a range-based `for` does: as members, or else by argument-dependent lookup.
namespace range_access {
void begin() = delete;
void end() = delete;

template <class T, std::size_t N>
constexpr T*
first(T (&array)[N], int /*preferred*/) {
  return array;
}
template <class Range>
constexpr auto
first(Range& range, int /*preferred*/) -> decltype(range.begin()) {
  return range.begin();
}
template <class Range>
constexpr auto
first(Range& range, long /*otherwise*/) -> decltype(begin(range)) {
  return begin(range);
}
template <class T, std::size_t N>
constexpr T*
last(T (&array)[N], int /*preferred*/) {
  return array + N;
}
template <class Range>
constexpr auto
last(Range& range, int /*preferred*/) -> decltype(range.end()) {
  return range.end();
}
template <class Range>
constexpr auto
last(Range& range, long /*otherwise*/) -> decltype(end(range)) {
  return end(range);
}
}  // namespace range_access

namespace adl {
struct range_begin {
  template <class Range>
  constexpr auto operator()(Range& range) const -> decltype(range_access::first(range, 0)) {
    return range_access::first(range, 0);
  }
};

struct range_end {
  template <class Range, class Sentinel = decltype(range_access::last(std::declval<Range&>(), 0))>
  constexpr auto operator()(Range& range) const -> decltype(range_begin{}(range)) {
    if constexpr (std::is_same_v<Sentinel, decltype(range_begin{}(range))>) {
      return range_access::last(range, 0);
    } else {
      return range_begin{}(range) + (range_access::last(range, 0) - range_begin{}(range));
    }
  }
};

template <class Size>
struct range_size {
  template <class Range, class = std::invoke_result_t<range_end, Range&>>
  constexpr Size operator()(Range&& range) const {
    if constexpr (is_detected_v<member_size_t, Range>) {
      return static_cast<Size>(range.size());
    } else if constexpr (is_random_access_v<std::invoke_result_t<range_begin, Range&>>) {
      return static_cast<Size>(range_end{}(range)-range_begin{}(range));
    } else {
      return static_cast<Size>(std::distance(range_begin{}(range), range_end{}(range)));
    }
  }
};
}  // namespace adl

template <class Range>
using range_end_t = std::enable_if_t<is_iterator_v<std::invoke_result_t<range_end, Range&>>>;

/// Valid for std::span and its kin. Unlike a buffer that also has `subspan`, they free nothing, and a const one gives
/// the same iterators.
template <class Range>
using like_span_t = std::enable_if_t<
    std::is_trivially_destructible_v<Range> &&
        std::is_same_v<decltype(std::declval<Range&>().begin()), decltype(std::declval<const Range&>().begin())>,
    decltype(std::declval<const Range&>().subspan(0, 0))>;

template <class Range>
inline constexpr bool is_borrowed_in_std_v =
#if __cplusplus >= 202002L
    std::ranges::enable_borrowed_range<Range>;
#else
    false;
#endif

}  // namespace detail

template <class T, int N>
class grid;
template <class Subset, class Elements>
class combination_range;

namespace ranges {

/// The first iterator of a range, which must be an lvalue.
inline constexpr detail::range_begin begin{};
/// The iterator past its last element. It has the type of the first.
inline constexpr detail::range_end end{};
/// The number of elements, unsigned and signed.
inline constexpr detail::range_size<std::size_t> size{};
inline constexpr detail::range_size<std::ptrdiff_t> ssize{};

/// Whether T is a range. Like the traits below, it takes a reference too.
template <class T>
inline constexpr bool is_range_v = detail::is_detected_v<detail::range_end_t, T>;

template <class Range>
using iterator_t = std::invoke_result_t<detail::range_begin, Range&>;
template <class Range>
using range_value_t = iterator_value_t<iterator_t<Range>>;
template <class Range>
using range_reference_t = iterator_reference_t<iterator_t<Range>>;
template <class Range>
using range_system_t = iterator_system_t<iterator_t<Range>>;

/// Whether a range's iterators stay valid after it is destroyed. Specialise it for such a type of your own.
template <class Range>
inline constexpr bool enable_borrowed_range =
    detail::is_detected_v<detail::like_span_t, Range> || detail::is_borrowed_in_std_v<Range>;
template <class Char, class Traits>
inline constexpr bool enable_borrowed_range<std::basic_string_view<Char, Traits>> = true;
template <class T, int N>
inline constexpr bool enable_borrowed_range<grid<T, N>> = true;
template <class Subset, class Elements>
inline constexpr bool enable_borrowed_range<combination_range<Subset, Elements>> = true;

/// Whether the iterators of an argument of type `Range&&` outlive the call.
template <class Range>
inline constexpr bool is_borrowed_range_v =
    std::is_lvalue_reference_v<Range> || enable_borrowed_range<detail::remove_cvref_t<Range>>;

// The types that reach users have a namespace of their own, so that argument-dependent lookup finds no algorithm.
namespace types {

/// Stands for an iterator into a range that no longer exists.
struct dangling {
  constexpr dangling() = default;
  template <class First, class... Rest>
  // NOLINTNEXTLINE(google-explicit-constructor)
  IMPEL_INLINE constexpr dangling(const First& /*first*/, const Rest&... /*rest*/) {}
};

/// The range between two iterators, or the `count` elements from one. It owns nothing.
template <class Iterator>
class subrange {
 public:
  using iterator = Iterator;
  using value_type = iterator_value_t<Iterator>;

  subrange() = default;
  subrange(Iterator first, Iterator last) : first_(first), last_(last) {}
  template <class Size, detail::require<std::is_integral_v<Size>> = 0>
  subrange(Iterator first, Size count)
      : first_(first), last_(first + static_cast<iterator_difference_t<Iterator>>(count)) {}

  Iterator begin() const { return first_; }
  Iterator end() const { return last_; }
  bool empty() const { return first_ == last_; }
  std::size_t size() const {
    if constexpr (detail::is_random_access_v<Iterator>) {
      return static_cast<std::size_t>(last_ - first_);
    } else {
      return static_cast<std::size_t>(std::distance(first_, last_));
    }
  }
  decltype(auto) operator[](std::ptrdiff_t position) const { return first_[position]; }

 private:
  Iterator first_;
  Iterator last_;
};

template <class Iterator, class End>
subrange(Iterator, End) -> subrange<Iterator>;

}  // namespace types
using namespace types;

template <class Iterator>
inline constexpr bool enable_borrowed_range<subrange<Iterator>> = true;

/// What an algorithm returns for a position in an argument of type `Range&&`, and for a part of it.
template <class Range>
using borrowed_iterator_t = std::conditional_t<is_borrowed_range_v<Range>, iterator_t<Range>, dangling>;
template <class Range>
using borrowed_subrange_t = std::conditional_t<is_borrowed_range_v<Range>, subrange<iterator_t<Range>>, dangling>;

}  // namespace ranges

namespace detail {

/// The policy of a call on these ranges that names none.
template <class... Ranges>
using system_for_ranges_t = system_for_t<ranges::iterator_t<Ranges>...>;

}  // namespace detail
IMPEL_NAMESPACE_END
