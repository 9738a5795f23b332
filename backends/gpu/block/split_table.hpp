// The table in which a partition kernel leaves the merge-path split of each tile for the kernel after it.
#pragma once

#include "../../base/arena.hpp"
#include "../../base/merge_path.hpp"
#include "../tuning/tuning.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

/// The table is a merge's only scratch, so it is packed: an entry has 32 low bits, and as many high bytes as it needs.
class split_table {
 public:
  split_table() = default;
  /// Takes room for `tiles` entries, each of which is at most `largest`.
  split_table(arena& memory, index tiles, index largest) : low_(memory.take<std::uint32_t>(tiles)) {
    while (largest >> 32 >> 8 * high_bytes_ != 0) ++high_bytes_;
    high_ = memory.take<std::uint8_t>(tiles * high_bytes_);
  }

  IMPEL_INLINE explicit operator bool() const { return low_ != nullptr; }

  IMPEL_INLINE index operator[](index tile) const {
    index split = low_[tile];
    IMPEL_NO_UNROLL
    for (int k = 0; k < high_bytes_; ++k) split |= index{high_[tile * high_bytes_ + k]} << (32 + 8 * k);
    return split;
  }
  IMPEL_INLINE void set(index tile, index split) const {
    low_[tile] = static_cast<std::uint32_t>(split);
    IMPEL_NO_UNROLL
    for (int k = 0; k < high_bytes_; ++k)
      high_[tile * high_bytes_ + k] = static_cast<std::uint8_t>(split >> (32 + 8 * k));
  }

  // A balanced split may lie one element past its diagonal. The lowest bit of its entry says whether it does.

  IMPEL_INLINE position_pair<index> balanced(index tile, index diagonal) const {
    const index entry = (*this)[tile];
    return {entry >> 1, diagonal - (entry >> 1) + (entry & 1)};
  }
  IMPEL_INLINE void set_balanced(index tile, index diagonal, position_pair<index> split) const {
    set(tile, 2 * split.a + (split.a + split.b - diagonal));
  }

 private:
  std::uint32_t* low_ = nullptr;
  std::uint8_t* high_ = nullptr;
  int high_bytes_ = 0;
};

IMPEL_TUNED_NAMESPACE_END
