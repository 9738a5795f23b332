// Where a tile's outputs go, for the kernels that write only some of their elements.
#pragma once

#include "../../base/known_operators.hpp"
#include "look_back.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

template <int Threads, int Width>
class compaction {
  static constexpr int warps = Threads / Width;
  static_assert(warps <= Width, "one warp sums the counts of all");

 public:
  /// Each thread brings its number of outputs, and learns how many the tile's earlier threads have.
  /// In place, the tile's loads are complete before a later tile can learn that it may write over them.
  template <aliasing Aliasing = aliasing::none, class Group>
  IMPEL_KERNEL_CODE int place(const Group& group, const look_back<index>& tiles, index tile, int outputs) {
    const std::uint32_t through_lane = gpu::warp_inclusive_sum(group, static_cast<std::uint32_t>(outputs));
    if (group.lane() == Width - 1) of_warp_[group.warp()] = through_lane;
    group.sync();
    if (group.warp() == 0) {
      const std::uint32_t own = group.lane() < warps ? of_warp_[group.lane()] : 0;
      const std::uint32_t through_warp = gpu::warp_inclusive_sum(group, own);
      if (group.lane() < warps) of_warp_[group.lane()] = through_warp - own;
      const std::uint32_t count = group.shuffle_word(through_warp, Width - 1);
      if (Aliasing == aliasing::in_place) group.fence();
      const index before = tiles.exchange_count(group, tile, count);
      if (group.lane() == 0) {
        before_ = before;
        count_ = static_cast<int>(count);
      }
    }
    group.sync();
    return static_cast<int>(of_warp_[group.warp()] + through_lane) - outputs;
  }

  /// After `place`: the outputs of all earlier tiles, and of this one.
  IMPEL_KERNEL_CODE index before() const { return before_; }
  IMPEL_KERNEL_CODE int count() const { return count_; }

 private:
  std::uint32_t of_warp_[warps];
  index before_;
  int count_;
};

IMPEL_TUNED_NAMESPACE_END
