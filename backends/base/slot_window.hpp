// How scatter_reduce's kernels check indices, and divide very many slots among several runs.
#pragma once

#include <limits>

#include "integers.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The slots from `first` on that one run works on. An index of `limit` or more is out of range.
struct slot_window {
  std::uint64_t first;
  std::uint32_t count;
  std::uint64_t limit;
};

/// The unsigned type in which a map's indices are compared, so that negative ones are large.
template <class Index>
using index_word_t = std::conditional_t<std::is_integral_v<Index> && sizeof(Index) <= 4, std::uint32_t, std::uint64_t>;

/// Calls run(window) for windows of up to `most` slots, at least once, and returns false as soon as that does.
template <class Index, class Run>
bool for_each_window(index slot_count, index most, const Run& run) {
  if constexpr (sizeof(index_word_t<Index>) == 4)
    slot_count = detail::min(slot_count, index{std::numeric_limits<Index>::max()} + 1);
  for (index first = 0; first == 0 || first < slot_count; first += most) {
    const auto count = static_cast<std::uint32_t>(detail::min(slot_count - first, most));
    if (!run(slot_window{static_cast<std::uint64_t>(first), count, static_cast<std::uint64_t>(slot_count)}))
      return false;
  }
  return true;
}

/// What scatter_reduce does with an index that names no slot.
enum class out_of_range_index { is_error, is_ignored };

}  // namespace detail
IMPEL_NAMESPACE_END
