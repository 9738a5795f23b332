// The rows that a sort moves between the user's columns and their twin in scratch.
#pragma once

#include "../base/key_encoding.hpp"
#include "../base/known_operators.hpp"
#include "tile.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Keys, class Values>
struct rows {
  Keys keys;
  Values values;

  /// to(j) = this(i)
  IMPEL_KERNEL_CODE void copy(index i, const rows& to, index j) const {
    const value_t<Keys> key = keys(i);
    if constexpr (!is_nowhere_v<Values>) to.values(j, value_t<Values>(values(i)));
    to.keys(j, key);
  }
};

/// The user's rows are side 0, and scratch is side 1.
template <class Keys, class Values>
struct two_sides {
  rows<Keys, Values> user;
  rows<Keys, Values> spare;

  void take_spare(arena& memory, index n) {
    spare = {memory.take_like(user.keys, n), memory.take_like(user.values, n)};
  }

  IMPEL_KERNEL_CODE rows<Keys, Values> side(int number) const {
    const bool is_spare = number % 2 != 0;
    return {gpu::either(is_spare, user.keys, spare.keys), gpu::either(is_spare, user.values, spare.values)};
  }
};

/// Whether a comparator is a strict weak order for certain, which spares a sort its checks.
template <class Compare, class Key>
inline constexpr bool is_trusted_order_v =
    std::is_integral_v<Key> && (std::is_same_v<Compare, known::less> || std::is_same_v<Compare, known::greater>);
template <class Encoder, class Key>
inline constexpr bool is_trusted_order_v<encoded_less<Encoder>, Key> = true;

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
