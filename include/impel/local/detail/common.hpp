// What the local containers share.
//
// None of their functions changes or moves from a by-value parameter. For NVIDIA's GPUs, clang gives the callee a
// bitwise copy and then destroys the original, whose memory would be freed twice.
#pragma once

#include "../../detail/primitives/sort_in_place.hpp"
#include "../../heap.hpp"
#include "../../pair.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::local {

// For the types that reach users, as in detail/config.hpp.
namespace adl {}
using namespace adl;

/// By default a container holds 64 bytes inline.
template <class T>
inline constexpr std::size_t default_inline_v = detail::max<std::size_t>(64 / sizeof(T), 1);

template <class T>
using inherit_heap_t = decltype(std::declval<T&>().inherit_heap(heap_view()));

template <class T>
inline constexpr bool holds_containers_v = is_detected_v<inherit_heap_t, T>;
template <class First, class Second>
inline constexpr bool holds_containers_v<pair<First, Second>> = holds_containers_v<Second>;

template <class T>
IMPEL_INLINE void pass_on_heap([[maybe_unused]] T& element, [[maybe_unused]] heap_view heap) {
  if constexpr (is_detected_v<inherit_heap_t, T>) {
    element.inherit_heap(heap);
  } else if constexpr (holds_containers_v<T>) {
    local::pass_on_heap(element.second, heap);
  }
}

/// Frees a block if a constructor throws, which can happen only on the host.
struct block_guard {
  heap_view heap;
  void* block;
  std::size_t bytes;

  IMPEL_INLINE ~block_guard() {
    if (block != nullptr) heap.deallocate(block, bytes);
  }
};

IMPEL_INLINE std::size_t position_below(std::size_t position, std::size_t end) {
  if (position >= end) this_thread::fail<std::out_of_range>("impel: a position in a local container is out of range");
  return position;
}

namespace adl {
/// Adds lexicographic comparisons and swap to a container.
template <class Container>
struct compared_by_elements {
  IMPEL_HOST_DEVICE void swap(Container& other) {
    Container own(static_cast<Container&&>(*this));
    static_cast<Container&>(*this) = static_cast<Container&&>(other);
    other = static_cast<Container&&>(own);
  }
  IMPEL_HOST_DEVICE friend void swap(Container& left, Container& right) { left.swap(right); }

  IMPEL_HOST_DEVICE friend bool operator==(const Container& left, const Container& right) {
    if (left.size() != right.size()) return false;
    auto other = right.begin();
    for (const auto& element : left) {
      if (!(element == *other++)) return false;
    }
    return true;
  }

  IMPEL_HOST_DEVICE friend bool operator<(const Container& left, const Container& right) {
    auto own = left.begin();
    for (const auto& element : right) {
      if (own == left.end() || *own < element) return true;
      if (element < *own++) return false;
    }
    return false;
  }

  IMPEL_HOST_DEVICE friend bool operator!=(const Container& left, const Container& right) { return !(left == right); }
  IMPEL_HOST_DEVICE friend bool operator>(const Container& left, const Container& right) { return right < left; }
  IMPEL_HOST_DEVICE friend bool operator<=(const Container& left, const Container& right) { return !(right < left); }
  IMPEL_HOST_DEVICE friend bool operator>=(const Container& left, const Container& right) { return !(left < right); }
};
}  // namespace adl

}  // namespace detail::local
IMPEL_NAMESPACE_END
