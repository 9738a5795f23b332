// Sorting some rows of a range by their positions, while the rows stay where they are. Host code only.
#pragma once

#include "../../../sort.hpp"
#include "../../primitives/merge_sort.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// A sink for positions, which also copies their keys if those are narrow, so that a radix sort can have them.
template <class Keys>
struct selected_keys {
  using key = value_t<Keys>;
  static constexpr bool copies_keys = is_bytewise_v<key> && sizeof(key) <= widest_sorted_key;

  Keys keys;
  index capacity;
  span<index> positions{};
  std::conditional_t<copies_keys, room_for_t<span<key>>, discard> copies{};
  char* sort_room = nullptr;

  void lay_out(arena& memory) {
    positions.data = memory.take<index>(capacity);
    if constexpr (copies_keys) copies.data = memory.take<key>(capacity);
    sort_room = memory.take<char>(static_cast<index>(sort_bytes()));
  }

  /// Drops what does not fit.
  IMPEL_INLINE void operator()(index i, index position) const {
    if (i >= capacity) return;
    positions(i, position);
    if constexpr (copies_keys) copies(i, key(keys(position)));
  }

  /// Puts the first `count` in the order of their keys, stably. It need not have ended when it returns.
  template <class Backend, class Compare>
  void sort(const Backend& backend, const workspace<Backend>& space, index count, const Compare& before) const {
    // A large sort gains more from a host that waits than the wait costs.
    lent_scratch<Backend> lent(count <= 1 << 16 ? space.without_waiting() : backend, sort_room, sort_bytes());
    if constexpr (copies_keys) {
      detail::sort_views(lent.borrower(), count, copies, positions, before);
    } else if (count > 1) {
      primitives::merge_sort(lent.borrower(), count, positions, discard{},
                             by_key_at<Keys, function_for<Backend, bool, Compare>>{keys, {before}});
    }
  }

 private:
  std::size_t sort_bytes() const {
    return detail::sort_scratch_bytes(capacity, sizeof(index) + (copies_keys ? sizeof(key) : 0));
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
