// Lazy forking, for a short range of unknown cost: cheap elements avoid the overhead of work stealing, and costly ones
// still reach all threads.
//
// The range first runs in fixed slices, or on the calling thread alone if it is very short. Each thread reads the clock
// after every few tasks, and stops once it has run for longer than a fork takes. The remaining tasks then run on all
// threads, with work stealing. So a thread never runs more than one task or a 32nd of its slice of costly elements
// alone.
#pragma once

#include <algorithm>
#include <chrono>
#include <numeric>

#include "worker_pool.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// Runs a range of tasks. It is type-erased, so that the code in this file is compiled only once.
struct task_runner {
  void (*call)(const void* context, range tasks);
  const void* context;
};

/// Runs tasks from the start of `slice` until it ends or the timeout passes. Returns the first task that has not run.
inline index run_until_timeout(range slice, task_runner run) {
  using clock = std::chrono::steady_clock;
  constexpr std::chrono::microseconds timeout{tuning::lazy_fork::timeout_microseconds};
  const index max_step = detail::max<index>(slice.size() / tuning::lazy_fork::checks_per_slice, 1);
  const clock::time_point start = clock::now();
  index next = slice.first;
  for (index step = 1;; step = detail::min(2 * step, max_step)) {
    const index last = detail::min(next + step, slice.last);
    run.call(run.context, {next, last});
    next = last;
    if (next == slice.last || clock::now() - start > timeout) return next;
  }
}

/// Runs all tasks, starting on `initial_threads` threads.
inline void fork_lazily(const worker_pool& workers, int initial_threads, int tasks, task_runner run) {
  constexpr int max_slices = 256;
  // Phase 1: run fixed slices until the timeout.
  const worker_pool initial = workers.at_most(detail::min(initial_threads, detail::min(tasks, max_slices)));
  const int slices = initial.size();
  int remaining[max_slices];  // The number of tasks that remain at the end of each slice.
  std::fill_n(remaining, slices, 0);
  initial.run([slices, tasks, run, remaining = &remaining[0]](int worker) {
    const range slice = range{0, tasks}.part(worker, slices);
    const index next = cpu::run_until_timeout(slice, run);
    if (next < slice.last) remaining[worker] = static_cast<int>(slice.last - next);
  });

  // Phase 2: number the remaining tasks consecutively, and run them with work stealing.
  int ends[max_slices];
  std::partial_sum(remaining, remaining + slices, ends);
  if (ends[slices - 1] == 0) return;
  workers.run(ends[slices - 1], [&](int number) {
    const index slice = std::upper_bound(ends, ends + slices, number) - ends;
    const index task = range{0, tasks}.part(slice, slices).last - (ends[slice] - number);
    run.call(run.context, {task, task + 1});
  });
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
