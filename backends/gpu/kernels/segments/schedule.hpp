// Which blocks of segmented_reduce fold what. The constants are from an H200.
#pragma once

#include "../../../base/integers.hpp"
#include "../../tuning/tuning.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

struct segment_shares {
  static constexpr int resident_threads = 768;  // more would spill registers

  index lane_share;  // of the path
  index path_blocks;
  index crew_blocks = 0;
  index most_crewed_pieces = 0;
  int log_crew = 0;  // of its threads

  template <class Offsets>
  segment_shares(const Offsets& offsets, index piece_length, int threads, int multiprocessors) {
    // One wave of blocks, and a thinner one until each warp has a piece's worth.
    const index per_multiprocessor = detail::divide_up<index>(offsets.path_length(), multiprocessors);
    lane_share = detail::clamp<index>(detail::divide_up(per_multiprocessor, resident_threads),
                                      detail::clamp<index>(per_multiprocessor / 384, 2, 32), 256);
    path_blocks = detail::divide_up(offsets.path_length(), lane_share * threads);

    const index mean = offsets.n / detail::max<index>(offsets.count, 1);
    if (mean < 256 || mean > 8 * piece_length) return;
    // A warp for each piece of the mean segment, and more while the device has them to spare.
    index crew = 32 * detail::ceil_power_of_two(detail::divide_up(mean, piece_length));
    while (crew < threads && offsets.count * 2 * crew <= index{resident_threads} * multiprocessors) crew *= 2;
    crew = detail::min<index>(crew, threads);
    // Crews leave lanes idle, so they pay only in a few waves, while latency counts.
    if (offsets.count * crew > index{2048} * multiprocessors) return;
    log_crew = detail::log2_of(crew);
    most_crewed_pieces = detail::min<index>(crew / 16, 15);  // fewer than the narrowest warp has lanes
    crew_blocks = detail::divide_up<index>(offsets.count * crew, threads);
  }
};

IMPEL_TUNED_NAMESPACE_END
