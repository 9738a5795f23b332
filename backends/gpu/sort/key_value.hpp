// The data that a sort moves. An item is one key with its value. Keys and values lie in separate arrays, each of which
// may be several zipped columns (base/columns.hpp). In a sort of keys alone, `Values` is `discard`.
#pragma once

#include "../../base/arena.hpp"
#include "../block/tile.hpp"
#include "../tuning/tuning.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <class Keys, class Values>
inline constexpr int item_bytes_v = static_cast<int>(element_bytes_v<Keys> + element_bytes_v<Values>);

/// The shared memory that an item needs when its key and its value use the same space, one after the other.
template <class Keys, class Values>
inline constexpr int exchange_bytes_v = static_cast<int>(detail::max(element_bytes_v<Keys>, element_bytes_v<Values>));

/// A view of an array of keys and of their values.
template <class Keys, class Values>
struct key_value_view {
  struct item {
    value_t<Keys> key;
    value_t<std::conditional_t<is_discard_v<Values>, repeated<no_storage>, Values>> value;
  };

  Keys keys;
  Values values;

  IMPEL_KERNEL_CODE item load(index i) const { return load(i, i); }
  IMPEL_KERNEL_CODE item load(index key_index, [[maybe_unused]] index value_index) const {
    if constexpr (is_discard_v<Values>) {
      return {keys(key_index), {}};
    } else {
      return {keys(key_index), values(value_index)};
    }
  }

  IMPEL_KERNEL_CODE void store(index i, const item& loaded) const {
    keys(i, loaded.key);
    values(i, loaded.value);
  }

  IMPEL_INLINE key_value_view advanced(index count) const {
    return {detail::advanced(keys, count), detail::advanced(values, count)};
  }

  /// Takes uninitialised scratch for n items of these types.
  static key_value_view allocate(arena& memory, index n) {
    return {memory.take_like(Keys{}, n), memory.take_like(Values{}, n)};
  }
};

/// The user's arrays and an alternate buffer in scratch. Each pass of a sort reads one and writes the other.
template <class Keys, class Values>
struct double_buffer {
  key_value_view<Keys, Values> user;
  key_value_view<Keys, Values> alternate;

  /// Returns the user's arrays for an even selector, and the alternate buffer for an odd one.
  IMPEL_KERNEL_CODE key_value_view<Keys, Values> operator[](int selector) const {
    const bool is_odd = selector % 2 != 0;
    return {detail::either(is_odd, user.keys, alternate.keys), detail::either(is_odd, user.values, alternate.values)};
  }
};

IMPEL_TUNED_NAMESPACE_END
