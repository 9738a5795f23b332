// How segmented_reduce (reduce.hpp in this folder) divides its work among warps.
#pragma once

#include "../../tuning/tuning.hpp"

IMPEL_TUNED_NAMESPACE_BEGIN

struct segment_schedule {
  // Warps that walk the merge path.
  index steps_per_lane;
  index path_blocks;
  // Warps that are dedicated to one segment, if it has at most `most_dedicated_pieces` pieces.
  index dedicated_blocks = 0;
  index most_dedicated_pieces = 0;
  int log_segment_threads = 0;

  template <class Offsets>
  segment_schedule(const Offsets& offsets, index piece_length, int threads, int multiprocessors) {
    using table = tuning::segmented_reduce;
    steps_per_lane = table::steps_per_lane(detail::divide_up<index>(offsets.path_length(), multiprocessors));
    path_blocks = detail::divide_up(offsets.path_length(), steps_per_lane * threads);

    const index mean = offsets.n / detail::max<index>(offsets.count, 1);
    if (mean < table::min_dedicated_mean || mean > table::max_dedicated_mean_pieces * piece_length) return;
    // A segment gets one warp for each piece of the mean length, and more while the device has idle threads.
    const index resident_threads = index{table::resident_threads} * multiprocessors;
    index each = 32 * detail::ceil_power_of_two(detail::divide_up(mean, piece_length));
    while (each < threads && offsets.count * 2 * each <= resident_threads) each *= 2;
    each = detail::min<index>(each, threads);
    // Dedicated warps leave lanes idle, so they pay only in a short call, where latency matters most.
    if (offsets.count * each > index{table::max_dedicated_threads_per_multiprocessor} * multiprocessors) return;
    log_segment_threads = detail::log2_of(each);
    most_dedicated_pieces = detail::min<index>(each / 16, 15);  // The narrowest warp must have a lane for each piece.
    dedicated_blocks = detail::divide_up<index>(offsets.count * each, threads);
  }
};

IMPEL_TUNED_NAMESPACE_END
