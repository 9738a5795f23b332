// Sorting some rows of a range by their positions, while the rows stay where they are. Host code only.
#pragma once

#include "../sort.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Positions, with room for a copy of their keys if those are narrow, so that a radix sort can have them.
template <class Keys>
struct picked_rows {
  using key = value_t<Keys>;
  static constexpr bool copies_keys = is_bytewise_v<key> && sizeof(key) <= widest_sorted_key;

  memory<index> positions{};
  std::conditional_t<copies_keys, room_for_t<memory<key>>, nowhere> copies{};

  void lay_out(arena& memory, index most) {
    positions.data = memory.take<index>(most);
    if constexpr (copies_keys) copies.data = memory.take<key>(most);
  }

  /// Puts the first `count` positions in the order of their keys, stably.
  template <class Backend, class Compare>
  void sort(const Backend& backend, index count, const Keys& keys, const Compare& before) const {
    if constexpr (copies_keys) {
      backend.map(count, detail::gathered(keys, positions), copies);
      detail::sort_views(backend, count, copies, positions, before);
    } else if (count > 1) {
      backend.merge_sort(count, positions, nowhere{},
                         by_key_at<Keys, function_for<Backend, bool, Compare>>{keys, {before}});
    }
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
