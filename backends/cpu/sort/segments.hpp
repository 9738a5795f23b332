// Sorts the short segments of a range, each on one thread.
//
// The work is split evenly along the merge path of elements and offsets, so that neither long nor empty segments
// unbalance it. A thread sorts the segments that start in its part.
#pragma once

#include <atomic>

#include "../../base/offsets.hpp"
#include "../../seq/sort/in_place.hpp"
#include "../runtime/worker_pool.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// A longer segment is worth a parallel sort of its own.
inline index longest_short_segment(const worker_pool& workers, index n) {
  return detail::max<index>(n / (tuning::segmented_sort::min_segments_per_worker * workers.size()),
                            tuning::segmented_sort::min_parallel);
}

/// Calls sort_one(bounds) for each segment that is too long for an insertion sort. Returns whether all were short.
template <class Keys, class Values, class Offsets, class Compare, class SortOne>
bool sort_short_segments(const worker_pool& pool, const Keys& keys, const Values& values, const Offsets& offsets,
                         const Compare& before, const SortOne& sort_one) {
  if (offsets.count == 0) return true;
  const index longest = cpu::longest_short_segment(pool, offsets.n);
  const index total = offsets.n + offsets.count;
  const worker_pool workers = pool.for_pass(total, tuning::segmented_sort::cost_bytes);
  const index part = detail::divide_up<index>(total, tuning::user_loop::min_tasks_per_worker * workers.size());
  std::atomic<bool> all_short{true};
  workers.run_dynamic(detail::divide_up(total, part), [&](int /*worker*/, index t) {
    const seq::swappable_items<Keys, Values> pairs{keys, values};
    const Compare own_copy = before;  // A comparator may have state.
    for (index s = offsets.first_from(t * part); offsets.starts_before((t + 1) * part, s); ++s) {
      const auto own = offsets.bounds(s);
      if (own.b - own.a <= tuning::segmented_sort::max_insertion) {
        pairs.insertion_sort(own.a, own.b, own_copy);
      } else if (own.b - own.a <= longest) {
        sort_one(own);
      } else {
        all_short.store(false, std::memory_order_relaxed);
      }
    }
  });
  return all_short.load();
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
