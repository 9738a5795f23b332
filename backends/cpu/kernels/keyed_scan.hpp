// The block of a keyed scan of floating-point numbers under a built-in operator, in the order of base/tree_order.hpp.
//
// It is the up-sweep and down-sweep of tree_scan.hpp, with the values and the segment heads in separate arrays. The
// operator is applied across segment boundaries too, and such results are then discarded by a mask. That has no branch
// to mispredict, and vectorises. A user's operator must see only one segment at a time, so it cannot take this path.
#pragma once

#include "../../base/known_operators.hpp"
#include "../../base/segments.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

template <class Op, class T>
inline constexpr bool has_keyed_blocks_v = false;
template <class Op, class T>
inline constexpr bool has_keyed_blocks_v<segmented<Op>, flagged<T>> =
    std::is_base_of_v<known::commutative, Op> && (std::is_same_v<T, float> || std::is_same_v<T, double>);

/// All bits set for a segment head, and none otherwise.
template <class T>
using head_mask = unsigned_of<sizeof(T)>;

/// `right` if it is a head, and otherwise op(left, right).
template <class T, class Op>
T combine_unless_head(const Op& op, T left, T right, head_mask<T> right_is_head) {
  // At a head, the operator gets zero in place of the other segment's total, so it raises no spurious exception.
  const T masked_left = detail::bit_cast<T>(detail::bit_cast<head_mask<T>>(left) & ~right_is_head);
  const auto combined = detail::bit_cast<head_mask<T>>(op(masked_left, right));
  return detail::bit_cast<T>((combined & ~right_is_head) | (detail::bit_cast<head_mask<T>>(right) & right_is_head));
}

/// Writes the exclusive prefix of each of Count values, and returns the node of all of them.
template <int Count, class T, class Op>
flagged<T> keyed_block_prefixes(const T* __restrict values, const head_mask<T>* __restrict heads, T prefix,
                                const Op& op, T* __restrict prefixes) {
  if constexpr (Count == 1) {
    prefixes[0] = prefix;
    return {values[0], heads[0] != 0};
  } else {
    // Up-sweep: combine neighbours.
    T pairs[Count / 2];
    head_mask<T> pair_heads[Count / 2];
    for (int k = 0; k < Count / 2; ++k) {
      pairs[k] = cpu::combine_unless_head(op, values[2 * k], values[2 * k + 1], heads[2 * k + 1]);
      pair_heads[k] = heads[2 * k] | heads[2 * k + 1];
    }
    T before_pair[Count / 2];
    const flagged<T> node = cpu::keyed_block_prefixes<Count / 2>(pairs, pair_heads, prefix, op, before_pair);
    // Down-sweep: derive both prefixes of each pair from the prefix of the pair.
    for (int k = 0; k < Count / 2; ++k) {
      prefixes[2 * k] = before_pair[k];
      prefixes[2 * k + 1] = cpu::combine_unless_head(op, before_pair[k], values[2 * k], heads[2 * k]);
    }
    return node;
  }
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
