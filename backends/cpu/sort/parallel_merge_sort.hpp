// A parallel merge sort. Each worker sorts one slice of the input. Then all workers merge each level of the tree above
// the slices, dividing the merges evenly by merge path: Green, McColl and Bader, "GPU merge path" (2012).
#pragma once

#include "../../seq/sort/merge/merge_sort.hpp"
#include "../runtime/worker_pool.hpp"
#include "choose.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// Merges each pair of sorted runs in buffer `from`, where a run is `width` slices long. Returns the buffer that then
/// holds the items. `tasks` has room for three tasks for each worker.
template <class Sorter>
seq::buffer merge_level(const worker_pool& workers, const Sorter& sorter, seq::buffer from, index n, int width,
                        const scratch_array<seq::merge_task>& tasks) {
  const int slices = workers.size();
  const auto start = [&](int slice) { return slice < slices ? range{0, n}.part(slice, slices).first : n; };
  const auto pair_at = [&](int slice) {
    return seq::merge_task{
        {start(slice), start(slice + width)}, {start(slice + width), start(slice + 2 * width)}, start(slice)};
  };
  const auto merger = sorter.into(seq::opposite(from));

  // Phase 1: if the runs overlap only at their ends, they stay in place, and only the overlaps are merged.
  index overlap = 0;
  for (int slice = 0; slice < slices; slice += 2 * width) overlap += merger.overlap_of(pair_at(slice)).size();
  const bool copies_back = overlap < tuning::merge_sort::max_copied_back(n) && from == seq::buffer::primary;
  const index task_size =
      detail::max(detail::divide_up(copies_back ? overlap : n, slices), tuning::merge_sort::min_per_worker);

  // Phase 2: split the merges into tasks. One thread finds all the splits, so no comparator can make them cross.
  index count = 0;
  for (int slice = 0; slice < slices; slice += 2 * width) {
    seq::merge_task rest = copies_back ? merger.overlap_of(pair_at(slice)) : pair_at(slice);
    for (index parts = detail::min(detail::divide_up(rest.size(), task_size + 1), 2 * slices - count); parts > 1;
         --parts) {
      tasks[count++] = merger.split_off(rest, rest.size() / parts);
    }
    if (rest.size() > 0) tasks[count++] = rest;
  }

  // Phase 3: merge, and copy the merged overlaps back between the items that stayed in place.
  workers.run(static_cast<int>(count), [&](int task) { merger.merge(tasks[task]); });
  if (!copies_back) return seq::opposite(from);
  workers.run(static_cast<int>(count),
              [&](int task) { sorter.into(from).copy({tasks[task].out, tasks[task].out + tasks[task].size()}); });
  return from;
}

/// One merge on all workers. Each repeats the splits that come before its own part, so that all agree on them.
template <class Merger>
void parallel_merge(const worker_pool& pool, const Merger& merger, const seq::merge_task& whole) {
  const worker_pool workers = pool.for_pass(whole.size(), sizeof(index));
  workers.run([&](int worker) {
    seq::merge_task rest = whole;
    seq::merge_task own{};
    for (int k = 0; k <= worker; ++k) own = merger.split_off(rest, rest.size() / (workers.size() - k));
    merger.merge(own);
  });
}

/// Returns sort_path::nearly_sorted if that path sorted every slice, and otherwise sort_path::merge. It is tried on any
/// `path` but sort_path::merge: giving up costs little, and a sample sort may have declined an input with many ties.
template <class Sorter>
sort_path parallel_merge_sort(const worker_pool& workers, const Sorter& sorter, index n, sort_path path) {
  const scratch_array<seq::merge_task> tasks(workers, workers.size() == 1 ? 0 : 3 * workers.size());
  const auto slice_of = [&](int worker) { return range{0, n}.part(worker, workers.size()); };

  // Phase 1: sort the slices.
  std::atomic<sort_path> completed{sort_path::nearly_sorted};
  workers.run([&](int worker) {
    if (path != sort_path::merge && sorter.sort_if_nearly_sorted(slice_of(worker))) return;
    completed.store(sort_path::merge, std::memory_order_relaxed);
    sorter.sort_into(seq::buffer::primary, slice_of(worker));
  });

  // Phase 2: merge them, one level at a time.
  seq::buffer current = seq::buffer::primary;
  for (int width = 1; width < workers.size(); width *= 2) {
    current = cpu::merge_level(workers, sorter, current, n, width, tasks);
  }

  // Phase 3: copy the result back if it ended in the alternate buffer.
  if (current != seq::buffer::primary) {
    workers.run([&](int worker) { sorter.into(seq::buffer::primary).copy(slice_of(worker)); });
  }
  return completed;
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
