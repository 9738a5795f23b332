// The rows that a sort moves between the user's columns and their twin in scratch.
#pragma once

#include "../../base/key_encoding.hpp"
#include "../../base/known_operators.hpp"
#include "../block/tile.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

template <class Keys, class Values>
struct rows {
  struct row {
    value_t<Keys> key;
    value_t<std::conditional_t<is_discard_v<Values>, repeated<no_storage>, Values>> value;
  };

  Keys keys;
  Values values;

  IMPEL_KERNEL_CODE row load(index i) const { return load(i, i); }
  IMPEL_KERNEL_CODE row load(index of_key, [[maybe_unused]] index of_value) const {
    if constexpr (is_discard_v<Values>) {
      return {keys(of_key), {}};
    } else {
      return {keys(of_key), values(of_value)};
    }
  }

  IMPEL_KERNEL_CODE void store(index i, const row& loaded) const {
    keys(i, loaded.key);
    values(i, loaded.value);
  }

  IMPEL_KERNEL_CODE rows advanced(index count) const {
    return {gpu::advanced(keys, count), gpu::advanced(values, count)};
  }

  /// Room for n rows of this shape.
  rows twin(arena& memory, index n) const { return {memory.take_like(keys, n), memory.take_like(values, n)}; }
};

/// The user's rows are side 0, and scratch is side 1.
template <class Keys, class Values>
struct two_sides {
  rows<Keys, Values> user;
  rows<Keys, Values> spare;

  IMPEL_KERNEL_CODE rows<Keys, Values> side(int number) const {
    const bool is_spare = number % 2 != 0;
    return {gpu::either(is_spare, user.keys, spare.keys), gpu::either(is_spare, user.values, spare.values)};
  }
};

/// A sorter is laid out in scratch and then run, in two steps so that one sort can be part of another.
template <class Call, class Sorter, class Keys, class Values>
void run_sorter(Call& call, Sorter sorter, const rows<Keys, Values>& user) {
  call.take_scratch([&](arena& memory) { sorter.lay_out(memory, user); });
  sorter.sort(call);
}

/// Whether a comparator is a strict weak order for certain, which spares a sort its checks.
template <class Compare, class Key>
inline constexpr bool is_trusted_order_v =
    std::is_integral_v<Key> && (std::is_same_v<Compare, known::less> || std::is_same_v<Compare, known::greater>);
template <class Encoder, class Key>
inline constexpr bool is_trusted_order_v<encoded_less<Encoder>, Key> = true;

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
