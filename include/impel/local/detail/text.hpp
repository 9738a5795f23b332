// The string view that the functions of local strings take, and its comparisons.
#pragma once

#include "common.hpp"

IMPEL_NAMESPACE_BEGIN
namespace local {
template <std::size_t Inline>
class basic_string;
}  // namespace local

namespace detail::local {

/// A non-owning view of characters, like std::string_view.
struct text {
  const char* data;
  std::size_t size;

  IMPEL_INLINE text(const char* first, std::size_t n) : data(first), size(n) {}
  IMPEL_INLINE text(const char* terminated) : data(terminated), size(0) {
    while (data[size] != '\0') ++size;
  }
  template <std::size_t Inline>
  IMPEL_INLINE text(const impel::local::basic_string<Inline>& string) : data(string.data()), size(string.size()) {}

  IMPEL_INLINE text part(std::size_t first, std::size_t n) const {
    return {data + local::position_below(first, size + 1), detail::min(n, size - first)};
  }

  IMPEL_INLINE bool holds(char wanted) const {
    for (std::size_t i = 0; i < size; ++i) {
      if (data[i] == wanted) return true;
    }
    return false;
  }

  IMPEL_HOST_DEVICE int compare(text other) const {
    for (std::size_t i = 0; i < size && i < other.size; ++i) {
      if (data[i] != other.data[i])
        return static_cast<unsigned char>(data[i]) - static_cast<unsigned char>(other.data[i]);
    }
    return size < other.size ? -1 : size > other.size ? 1 : 0;
  }
};

namespace adl {
/// Argument-dependent lookup finds these operators for any comparison that involves a local string.
struct compared_as_text {
  IMPEL_INLINE friend bool operator==(text left, text right) { return left.compare(right) == 0; }
  IMPEL_INLINE friend bool operator!=(text left, text right) { return left.compare(right) != 0; }
  IMPEL_INLINE friend bool operator<(text left, text right) { return left.compare(right) < 0; }
  IMPEL_INLINE friend bool operator>(text left, text right) { return left.compare(right) > 0; }
  IMPEL_INLINE friend bool operator<=(text left, text right) { return left.compare(right) <= 0; }
  IMPEL_INLINE friend bool operator>=(text left, text right) { return left.compare(right) >= 0; }
};
}  // namespace adl

}  // namespace detail::local
IMPEL_NAMESPACE_END
