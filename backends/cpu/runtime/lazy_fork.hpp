// Shares out a short range of unknown cost, so that cheap elements pay for no work stealing and costly ones get it.
//
// The range first runs in fixed shares, on one thread if it is very short. Each thread reads the clock after every
// few tasks, and stops once it has run for longer than a fork takes. What is left then goes to all threads, which
// steal from each other. So wherever the costly elements lie, a thread runs at most one task, or a 32nd of its share,
// of them alone.
#pragma once

#include <algorithm>
#include <chrono>
#include <numeric>

#include "worker_pool.hpp"

IMPEL_NAMESPACE_BEGIN
namespace detail::cpu {

/// Runs a range of tasks. The type is erased, so that this file's code is compiled once.
struct task_runner {
  void (*call)(const void* context, range tasks);
  const void* context;
};

/// Runs tasks from the start of `share` while they are quick, and returns the first that it has not run.
inline index run_while_quick(range share, task_runner run) {
  using clock = std::chrono::steady_clock;
  constexpr std::chrono::microseconds patience{25};
  const index longest_step = detail::max<index>(share.size() / 32, 1);
  const clock::time_point start = clock::now();
  index next = share.first;
  for (index step = 1;; step = detail::min(2 * step, longest_step)) {
    const index last = detail::min(next + step, share.last);
    run.call(run.context, {next, last});
    next = last;
    if (next == share.last || clock::now() - start > patience) return next;
  }
}

/// `starters` is the number of threads that begin.
inline void fork_lazily(const worker_pool& workers, int starters, int tasks, task_runner run) {
  constexpr int most_starters = 256;
  const worker_pool first_round = workers.at_most(detail::min(starters, detail::min(tasks, most_starters)));
  const int shares = first_round.size();
  int left[most_starters];  // of each share, at its end
  std::fill_n(left, shares, 0);
  first_round.run([shares, tasks, run, left = &left[0]](int worker) {
    const range share = range{0, tasks}.part(worker, shares);
    const index next = cpu::run_while_quick(share, run);
    if (next < share.last) left[worker] = static_cast<int>(share.last - next);
  });

  // The tasks that are left get consecutive numbers, share by share.
  int ends[most_starters];
  std::partial_sum(left, left + shares, ends);
  if (ends[shares - 1] == 0) return;
  workers.run(ends[shares - 1], [&](int number) {
    const index share = std::upper_bound(ends, ends + shares, number) - ends;
    const index task = range{0, tasks}.part(share, shares).last - (ends[share] - number);
    run.call(run.context, {task, task + 1});
  });
}

}  // namespace detail::cpu
IMPEL_NAMESPACE_END
