// Copies the kept rows to the front of scratch and the strays behind them, both in their order.
#pragma once

#include "mark.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu::strays {

template <class Keys, class Values>
struct split_kernel {
  static constexpr int threads = marking_threads;
  static constexpr int resident_blocks = 1;
  static constexpr int batch = 4;  // divides the steps of a warp

  template <int Width>
  struct storage {
    std::uint32_t of_warp[threads / Width];
  };

  marks found;
  two_sides<Keys, Values> sides;
  std::uint32_t* numbers;      // 0, 1, 2 and so on, to be sorted with the strays' keys
  std::uint32_t* kept_before;  // each stray, which settles its ties with kept rows

  template <class Group>
  IMPEL_KERNEL_CODE void operator()(const Group& group, storage<Group::width>& shared) const {
    using mask = typename Group::mask;
    constexpr int width = Group::width;
    if (*found.count <= 0) return;
    const index kept_count = found.n - *found.count;
    const index first = found.first_of_warp(group);
    const index last = detail::min(first + found.steps * width, found.n);

    std::uint32_t strays = 0;
    for (index row = first + group.lane() * width; row < last; row += width * width) {
      strays += Group::popcount(mask{found.word_at<width>(row)});
    }
    strays = group.warp_sum(strays);
    if (group.lane() == 0) shared.of_warp[group.warp()] = strays;
    group.sync();
    strays = found.tile_starts[group.block()];
    for (int warp = 0; warp < group.warp(); ++warp) strays += shared.of_warp[warp];

    IMPEL_NO_UNROLL
    for (index row = first; row < last; row += batch * width) {
      slot<typename rows<Keys, Values>::row> own[batch];
      mask stray_lanes[batch];
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) {
        own[k].put(sides.user.load(detail::min(row + k * width + group.lane(), last - 1)));
        stray_lanes[k] = found.word_at<width>(detail::min(row + k * width, last - 1));
      }
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) {
        const index i = row + k * width + group.lane();
        const std::uint32_t earlier = strays + Group::popcount(stray_lanes[k] & group.lanes_below());
        const bool is_stray = (stray_lanes[k] >> group.lane() & 1) != 0;
        strays += Group::popcount(stray_lanes[k]);
        if (i >= last) continue;
        sides.spare.store(is_stray ? kept_count + earlier : i - earlier, own[k].value);
        if (!is_stray) continue;
        numbers[earlier] = earlier;
        kept_before[earlier] = static_cast<std::uint32_t>(i - earlier);
      }
    }
  }
};

}  // namespace detail::gpu::strays
IMPEL_NAMESPACE_END
