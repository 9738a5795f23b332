// Lazy forking, for a short range of unknown cost: cheap elements avoid the overhead of work stealing, and costly ones
// still reach all threads.
//
// The range first runs on the calling thread, or in one fixed slice for each worker if it is longer. Each thread reads
// the clock after every few tasks, and stops once a fork would pay. The remaining tasks then run on all threads, with
// work stealing. So wherever the costly elements lie, a thread runs at most one step of them before it gets help.
#pragma once

#include <algorithm>
#include <numeric>

#include "clock.hpp"
#include "worker_pool.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// Runs a range of tasks. It is type-erased, so that the loops in this file are compiled only once.
class task_runner {
 public:
  template <class F>
  explicit task_runner(const F* run_tasks)
      : call_([](const void* erased, range tasks) { (*static_cast<const F*>(erased))(tasks); }), context_(run_tasks) {}

  void operator()(range tasks) const { call_(context_, tasks); }

 private:
  void (*call_)(const void* context, range tasks);
  const void* context_;
};

/// Runs `slice` in about `steps` steps, until it ends or should_stop(elapsed time, first task not run) holds. Returns
/// the first task that has not run. The first step is a single task, in case all of them are costly.
template <class ShouldStop>
index run_in_steps(range slice, index steps, task_runner run, const ShouldStop& should_stop) {
  const index step = detail::max<index>(slice.size() / steps, 1);
  const ticks start = cpu::read_clock();
  range next{slice.first, slice.first + 1};
  for (index boundary = slice.first + detail::max<index>(step, 2);; boundary += step) {
    run(next);
    if (next.last == slice.last || should_stop(cpu::read_clock() - start, next.last)) return next.last;
    next = {next.last, detail::min(boundary, slice.last)};
  }
}

/// Starts on the calling thread. It forks when the rest is projected to take longer than a fork, or at the timeout.
inline void fork_lazily_from_caller(const worker_pool& workers, int tasks, task_runner run) {
  using limits = tuning::lazy_fork;
  const index first = cpu::run_in_steps({0, tasks}, limits::serial_steps, run, [tasks](ticks elapsed, index done) {
    if (elapsed < limits::min_sample_microseconds * microsecond) return false;
    return elapsed > limits::timeout_microseconds * microsecond ||
           elapsed * (tasks - done) > limits::min_forked_microseconds * microsecond * done;
  });
  if (first == tasks) return;
  workers.run(static_cast<int>(tasks - first), [first, run](int task) { run({first + task, first + task + 1}); });
}

/// Runs a worker's slice until the timeout, and returns the number of tasks that remain at its end.
inline int run_slice(range slice, task_runner run) {
  const auto has_timed_out = [](ticks elapsed, index /*next*/) {
    return elapsed > tuning::lazy_fork::timeout_microseconds * microsecond;
  };
  return static_cast<int>(slice.last -
                          cpu::run_in_steps(slice, tuning::lazy_fork::steps_per_slice, run, has_timed_out));
}

/// Numbers the tasks that remain at the ends of the slices consecutively, and runs them with work stealing.
inline void run_remaining(const worker_pool& workers, int tasks, int slices, int* remaining, task_runner run) {
  int* const ends = remaining;
  std::partial_sum(remaining, remaining + slices, ends);
  workers.run(ends[slices - 1], [&](int number) {
    const index slice = std::upper_bound(ends, ends + slices, number) - ends;
    const index task = range{0, tasks}.part(slice, slices).last - (ends[slice] - number);
    run({task, task + 1});
  });
}

/// Starts with one slice for each worker. `run_tasks` is copied into the job, where the workers fetch it with the rest.
template <class F>
void fork_lazily_from_slices(const worker_pool& workers, int tasks, const F& run_tasks) {
  constexpr int max_slices = 256;
  const int slices = detail::min(workers.size(), detail::min(tasks, max_slices));
  int remaining[max_slices];
  std::fill_n(remaining, slices, 0);
  workers.run(slices, [slices, tasks, remaining = &remaining[0], run_tasks](int slice) {
    // Storing only what is not zero keeps the workers from passing one cache line around.
    if (const int count = cpu::run_slice(range{0, tasks}.part(slice, slices), task_runner(&run_tasks))) {
      remaining[slice] = count;
    }
  });
  cpu::run_remaining(workers, tasks, slices, remaining, task_runner(&run_tasks));
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
